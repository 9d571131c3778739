"""Putting right the mistakes that `corrections.toml` lists."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.monster import Monster


def with_right_text(raw: Monster, remarks: list[str]) -> tuple[Action, ...]:
    wrong, right = _mistake_in(raw).get("words", ("", ""))
    if not wrong or not any(wrong in one.text for one in raw.actions):
        return raw.actions
    remarks.append(f'"{wrong}" is a known mistake in this data, and was corrected to "{right}".')
    return tuple(replace(one, text=one.text.replace(wrong, right)) for one in raw.actions)


def corrected(monster: Monster, remarks: list[str]) -> Monster:
    if not (right := _mistake_in(monster).get("right")):
        return monster
    field = next(iter(right))
    if field == "scores":
        remarks.append("its scores are a known mistake in this data, and were corrected.")
    else:
        remarks.append(
            f"{field.upper()} {getattr(monster, field)} is a known mistake in this data, "
            f"and was corrected to {right[field]}."
        )
    return replace(monster, **right)


def _mistake_in(monster: Monster) -> dict[str, Any]:
    mistake: dict[str, Any] = _mistakes().get(monster.name, {})
    signs = mistake.get("faulty", {}).items()
    return mistake if all(getattr(monster, field) == value for field, value in signs) else {}


@cache
def _mistakes() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
