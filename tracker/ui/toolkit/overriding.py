"""The key that overrides a refusal, where no word can be added to a command."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.commands.requests import Request
from tracker.model.intents.fights import Cast
from tracker.model.refusals import CannotCast, Reason
from tracker.views.narration import refusals

KEY, LABEL = "ctrl+f", "^F"


def anyway(asked: Request | str, reason: Reason) -> Request | str:
    if isinstance(asked, str):
        return f"force {asked}"
    if isinstance(asked.work, Cast) and isinstance(reason, CannotCast) and reason.why == "no slot":
        free = replace(asked.work, free=True, level=reason.level)
        return replace(asked, work=free, line=f"{asked.line} free")
    return replace(asked, force=True, line=f"force {asked.line}")


def foreseen(lines: Iterable[str]) -> list[str]:
    """A preview's lines, with the keys for any refusal in them."""
    return [refusals.for_keys(line, f"Enter and then {LABEL}") for line in lines]
