"""Reading the TOML of a monster."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict

from tracker.content import strict_toml
from tracker.content.library import defaults, short_forms
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.notation.challenge import rating_text
from tracker.notation.defences import Defences, read_defences
from tracker.notation.dice import average
from tracker.notation.saves import save_name
from tracker.notation.text import valid_name
from tracker.notation.values import GameName

DEFENCES = ("resist", "immune", "vuln")


class _Written(Monster, frozen=True):
    """A monster with the keys that only files have."""

    resist: str | tuple[str, ...] = ""
    immune: str | tuple[str, ...] = ""
    vuln: str | tuple[str, ...] = ""
    condition_immune: str | tuple[str, ...] = ""


def read_table(table: dict[str, Any], source: str, game: GameName) -> Monster:
    def read(key: str, reader: Callable[[Any], Any], value: object) -> Any:
        try:
            return reader(value)
        except TrackerError as error:
            raise TrackerError(f"{source}: {key}: {error}") from None

    table = {"game": game} | read("the file", short_forms.tidied, table)
    if type(table.get("cr")) in (int, float, str):
        table["cr"] = rating_text(str(table["cr"]))
    if "hp" not in table and isinstance(table.get("hit-dice"), str):
        table["hp"] = max(1, read("hit-dice", average, table["hit-dice"]))
    if isinstance(actions := table.get("actions"), list):
        try:
            numbered = enumerate(actions, 1)
            table["actions"] = [short_forms.spelt_out(one, f"actions[{n}]") for n, one in numbered]
        except TrackerError as error:
            raise TrackerError(f"{source}: {error}") from None
    fields = asdict(strict_toml.convert(table, _Written, source))
    given = fields["defences"]
    lists = {key: read(key, read_defences, _one_text(fields.pop(key))) for key in DEFENCES}
    conditions = _one_text(fields.pop("condition_immune")).lower().replace(";", ",").split(",")
    fields["defences"] = Defences(
        **{key: getattr(given, key) + added for key, added in lists.items()},
        conditions=given.conditions + tuple(filter(None, map(str.strip, conditions))),
    )
    fields["name"] = read("name", valid_name, fields["name"])
    fields["saves"] = {save_name(key): value for key, value in fields["saves"].items()}
    return defaults.completed(Monster(**fields), table)


def _one_text(value: str | tuple[str, ...]) -> str:
    return value if isinstance(value, str) else "; ".join(value)
