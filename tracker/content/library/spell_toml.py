"""Reading the TOML of a spell."""

from typing import Any

from tracker.content import strict_toml
from tracker.content.library import short_forms
from tracker.errors import TrackerError
from tracker.model.action import Spell
from tracker.notation.text import valid_name
from tracker.notation.values import GameName


def read_table(table: dict[str, Any], source: str, game: GameName) -> Spell:
    try:
        table = short_forms.spelt_out({"game": game} | short_forms.tidied(table), "")
        if isinstance(table.get("name"), str):
            table["name"] = valid_name(table["name"])
    except TrackerError as error:
        raise TrackerError(f"{source}: {error}") from None
    return strict_toml.convert(table, Spell, source)
