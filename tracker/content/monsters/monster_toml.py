"""Monsters as the TOML that a GM writes and edits."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

import msgspec
from msgspec.structs import asdict

from tracker.content import rulesets, strict_toml
from tracker.content.monsters import defaults
from tracker.errors import TrackerError
from tracker.model.monster import Action, Monster
from tracker.notation.challenge import rating_text
from tracker.notation.damage import damage_text, read_damage
from tracker.notation.defences import Defences, read_defences
from tracker.notation.dice import average, bounds
from tracker.notation.names import did_you_mean
from tracker.notation.saves import read_save, save_name, save_text
from tracker.notation.text import quoted, tidy, valid_name
from tracker.notation.values import GAMES, GameName
from tracker.packs import game_packs
from tracker.storage.validation.effects import Checker

MAX_DEPTH = 12
_DEFENCES = ("resist", "immune", "vuln")

# The keys of a file's first part, each with an example for when it is unset, and a remark.
_GUIDE = {
    "name": ("", ""),
    "game": ("", '"5e", "5e-2024", "pf1" or "bx"'),
    "hp": ("", ""),
    "hit-dice": ('"2d8+2"', "for rolled HP"),
    "ac": ("12", "ascending, in every game"),
    "bonus": ("2", "to initiative; else from dex"),
    "cr": ('"1/2"', ""),
    "xp": ("100", "else from cr, in 5e"),
    "level": ("2", "Hit Dice, in B/X"),
    "morale": ("8", "in B/X"),
    "size": ('"Medium"', ""),
    "type": ('"undead"', ""),
    "speed": ('"30 ft."', ""),
    "senses": ('"darkvision 60 ft."', ""),
    "resist": ('"cold; nonmagical"', 'also "fire 10" or "5/magic"'),
    "immune": ('"poison"', ""),
    "vuln": ('"radiant"', ""),
    "condition-immune": ('"charmed, poisoned"', ""),
    "legendary-actions": ("3", "a round"),
    "legendary-resistances": ("3", "a day"),
}
_TABLES = {
    "scores": "{ str = 10, dex = 14, con = 12 }",
    "saves": "{ dex = 4 }",
    "skills": "{ stealth = 6 }",
    "figures": "{ dc = 13 }",
    "regeneration": '{ amount = 10, stopped-by = ["fire"], from-zero = true }',
}
_ACTION_GUIDE = """\
# An action needs only its name.
# [[actions]]
# name = "Sting"
# kind = "action"   # or "bonus", "reaction", "legendary", "lair", "trait"
# to-hit = 4
# damage = "1d6+2 piercing plus 2d6 poison (DC 12 con half)"
# save = "DC 13 dex half"
# inflicts = "prone"   # on a failed save
# on-failure = [{ give = "poisoned", lasts = "1h" }]   # in its place; there is on-hit too
# ranged = true
# recharge = 5      # or uses = 3, or cost = 2 for a legendary action
# routine = ["Claw", "Claw"]   # for a multiattack
# text = "What else it does."
"""


class _Written(Monster, frozen=True):
    """A monster with the keys that only files have."""

    resist: str | tuple[str, ...] = ""
    immune: str | tuple[str, ...] = ""
    vuln: str | tuple[str, ...] = ""
    condition_immune: str | tuple[str, ...] = ""


def from_toml(data: dict[str, Any], source: str, game: GameName) -> list[Monster]:
    return [read_table(table, place, game) for place, table in monster_tables(data, source)]


def monster_tables(data: dict[str, Any], source: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each monster's table, with the words that locate it."""
    if "monster" not in data:
        yield source, data
        return
    shared = {key: value for key, value in data.items() if key != "monster"}
    if stray := [key for key in shared if key != "game"]:
        raise TrackerError(f"{source}: {quoted(stray[0])} must come under a [[monster]] line.")
    tables = [data["monster"]] if isinstance(data["monster"], dict) else data["monster"]
    for number, table in enumerate(strict_toml.convert(tables, list[dict[str, Any]], source), 1):
        label = quoted(str(table["name"])) if "name" in table else number
        yield f"{source}, monster {label}", shared | table


def read_table(table: dict[str, Any], source: str, game: GameName) -> Monster:
    def read(key: str, reader: Callable[[Any], Any], value: object) -> Any:
        try:
            return reader(value)
        except TrackerError as error:
            raise TrackerError(f"{source}: {key}: {error}") from None

    table = {"game": game} | read("the file", _tidied, table)
    if type(table.get("cr")) in (int, float, str):
        table["cr"] = rating_text(str(table["cr"]))
    if "hp" not in table and isinstance(table.get("hit-dice"), str):
        table["hp"] = max(1, read("hit-dice", average, table["hit-dice"]))
    actions = table.get("actions")
    needs_dc = not (table["game"] in GAMES and game_packs.pack(table["game"]).old_school)
    for number, action in enumerate(actions if isinstance(actions, list) else [], 1):
        for key, reader in (
            ("damage", read_damage),
            ("save", partial(read_save, needs_dc=needs_dc)),
        ):
            if isinstance(action, dict) and isinstance(action.get(key), str):
                value = read(f"actions[{number}].{key}", reader, action[key])
                action[key] = msgspec.to_builtins(value)
    fields = asdict(strict_toml.convert(table, _Written, source))
    given = fields["defences"]
    lists = {key: read(key, read_defences, _one_text(fields.pop(key))) for key in _DEFENCES}
    conditions = _one_text(fields.pop("condition_immune")).lower().replace(";", ",").split(",")
    fields["defences"] = Defences(
        **{key: getattr(given, key) + added for key, added in lists.items()},
        conditions=given.conditions + tuple(filter(None, map(str.strip, conditions))),
    )
    fields["name"] = read("name", valid_name, fields["name"])
    fields["saves"] = {save_name(key): value for key, value in fields["saves"].items()}
    monster = defaults.completed(Monster(**fields), table)
    read("hit-dice", bounds, monster.hit_dice or "1")
    names = [action.name for action in monster.actions]
    for number, action in enumerate(monster.actions, 1):
        read(f"actions[{number}]", lambda found: _check_action(found, names), action)
        if action.on_hit or action.on_failure or action.rolls:
            for fault in _checker(monster.game).action(action, f"actions[{number}]"):
                raise TrackerError(f"{source}: {fault}")
    return monster


@cache
def _checker(game: GameName) -> Checker:
    return Checker(rulesets.load(game))


def _check_action(action: Action, names: list[str]) -> None:
    valid_name(action.name)
    for part in action.damage:
        bounds(part.dice)
    for name in action.routine:
        if name not in names:
            hint = did_you_mean(name, names)
            raise TrackerError(f"its routine names {quoted(name)}, which is no action.{hint}")


def _one_text(value: str | tuple[str, ...]) -> str:
    return value if isinstance(value, str) else "; ".join(value)


def _tidied(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise TrackerError(f"it is nested more than {MAX_DEPTH} deep.")
    if isinstance(value, dict):
        return {tidy(key): _tidied(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_tidied(item, depth + 1) for item in value]
    return tidy(value) if isinstance(value, str) else value


def to_toml(monster: Monster) -> str:
    from tomlkit import dumps  # Only editing pays for this import.

    table = _friendly(monster)
    lines = ["# Remove the # before a key to use it."]
    for key, (example, remark) in _GUIDE.items():
        line = dumps({key: table.pop(key)}).strip() if key in table else f"# {key} = {example}"
        lines.append(f"{line:<30} # {remark}" if remark else line)
    lines += [f"# {key} = {example}" for key, example in _TABLES.items() if key not in table]
    actions = table.pop("actions", ())
    blocks = ["\n".join(lines) + "\n", dumps(table)]
    # The writer would fold short actions into inline tables, which are awkward to add to.
    headed = (dumps({"actions": action}) for action in actions)
    blocks += [block.replace("[actions]", "[[actions]]", 1) for block in headed]
    return "\n".join(filter(None, [*blocks, _ACTION_GUIDE]))


def _friendly(monster: Monster) -> dict[str, Any]:
    """The monster's table, with short text wherever that reads back as the same thing."""
    table: dict[str, Any] = msgspec.to_builtins(monster) | {"game": monster.game}
    # Left out, these two would be worked out afresh.
    table |= {"bonus": monster.initiative_bonus} if "dex" in monster.scores else {}
    table |= {"xp": monster.xp} if monster.cr else {}
    spelt_out = table.pop("defences", {})
    for key in _DEFENCES:
        defences = getattr(monster.defences, key)
        text = "; ".join(map(str, defences))
        if text and _reads_back(read_defences, text, defences):
            table[key] = text
            del spelt_out[key]
    conditions = spelt_out.get("conditions", ())
    if conditions and all(word.isalpha() and word.islower() for word in conditions):
        table["condition-immune"] = ", ".join(spelt_out.pop("conditions"))
    for action, written in zip(monster.actions, table.get("actions", ()), strict=True):
        if action.damage and _reads_back(read_damage, damage_text(action.damage), action.damage):
            written["damage"] = damage_text(action.damage)
        if action.save and _reads_back(read_save, save_text(action.save), action.save):
            written["save"] = save_text(action.save)
    return table | ({"defences": spelt_out} if spelt_out else {})


def _reads_back(reader: Callable[[str], object], text: str, value: object) -> bool:
    with suppress(TrackerError):
        return reader(text) == value
    return False
