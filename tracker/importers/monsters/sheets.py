"""A spreadsheet with a row for each monster, and telling one from a party's."""

import re
from pathlib import PurePath
from typing import Any

from tracker.content.library.defaults import usual_xp
from tracker.errors import TrackerError
from tracker.importers.monsters.fields import first
from tracker.importers.monsters.obsidian_layouts import game_of
from tracker.importers.monsters.printed.entries import sections
from tracker.importers.monsters.printed.fifth import immunities
from tracker.importers.monsters.printed.lines import Line
from tracker.importers.party.columns import letters, meaning, modifier_columns
from tracker.importers.party.rows import Row
from tracker.importers.party.sheets import fault_of
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record, is_blank, plain_dashes
from tracker.notation.challenge import rating_text
from tracker.notation.text import listed, quoted
from tracker.notation.values import ABILITIES, GAMES, GameName
from tracker.packs import game_packs

MOST_IN_A_PARTY = 50  # Past this, a sheet has to show that it holds characters.

_OWN = {
    "name": "(?:monster|creature|enemy|npc)s?(?:name)?",
    "cr": "cr|challenge(?:rating)?",
    "xp": "e?xp(?:erience)?(?:points|value)?",
    "type": "(?:creature|monster)?type",
    "thac0": "thac[0o]",
    "morale": "morale|ml",
    "speed": "speeds?|move(?:ment)?|mv",
    "saves": "sav(?:es?|ingthrows)|sv|savthrows",
    "attack": "(?:noof)?attacks?|att|atk",
    "damage": "damage|dmg",
    "attack_bonus": "attackbonus|tohit|ab",
    "alignment": "align(?:ment)?|al",
    "touch": "(?:ac)?touch(?:ac)?",
    "flat-footed": "(?:ac)?flatfooted(?:ac)?",
    "bab": "bab|baseat(?:tac)?k",
    "weak": "weakness(?:es)?",
    "layout": "game|system|edition",
    "traits": "traits|special|abilities",
    "environment": "environments?|habitats?",
} | {
    key: key.replace("_", "")
    for key in (
        *("size", "subtype", "senses", "languages", "skills", "melee", "ranged", "cmb", "cmd"),
        *("sr", "dr", "feats", "special_attacks", "actions", "bonus_actions", "reactions"),
        *("legendary_actions", "treasure"),
    )
}
_AS_FOR_A_PARTY = {
    "AC": "ac",
    "HP": "hp",
    "max HP": "hp",
    "hit dice": "hit_dice",
    "initiative": "modifier",
    "initiative bonus": "modifier",
}
_PASSED = re.compile(r"name|damage_.*|condition_.*|[a-z]{3}(?: mod)?|[a-z]+ save")
_KINDS = re.compile("aberration|beast|construct|dragon|elemental|fiend|monstrosity|ooze|undead")
_LISTS = ("traits", "actions", "bonus_actions", "reactions", "legendary_actions")


def _key(heading: str) -> str:
    plain = letters(heading.partition("(")[0])
    own = next((key for key, pattern in _OWN.items() if re.fullmatch(pattern, plain)), "")
    usual = meaning(heading)
    return own or _AS_FOR_A_PARTY.get(usual) or (usual if _PASSED.fullmatch(usual) else "")


def holds_monsters(rows: list[Row], source: str) -> bool:
    """Refuses a sheet that could be either."""
    header, *body = rows
    keys, usual = list(map(_key, header.cells)), set(map(meaning, header.cells))
    headings = " ".join(header.cells).lower()
    is_played = "player" in usual or bool(re.search(r"\b(?:character|pc|hero)", headings))
    at = keys.index("type") if "type" in keys else len(keys)
    kinds = [row.cells[at].lower() for row in body if at < len(row.cells)]
    is_rated = "cr" in keys or bool(re.search(r"\b(?:monster|creature|enem)", headings))
    is_named = re.search("monster|bestiar|creature|enem", PurePath(source).stem.lower())
    is_likely = is_named or "morale" in keys or any(map(_KINDS.search, kinds))
    if is_rated and is_played:
        cause = "has columns both of characters and of monsters"
    elif is_rated or (is_likely and not is_played and not usual & {"class", "level"}):
        return True
    elif is_played or usual & {"class", "level"}:
        return False
    elif "hit_dice" in keys and {"attack", "damage", "thac0"} & set(keys):
        return True
    elif len(body) > MOST_IN_A_PARTY:
        cause = f"has {len(body):,} rows, and does not show whether they are monsters or characters"
    else:
        return False
    raise TrackerError(
        f'{source} {cause}. Head the names "Monster" or "Character", with one kind in each file.'
    )


def records_in(rows: list[Row], source: str, intake: Intake) -> list[Record]:
    header, *body = rows
    keys = list(map(_key, header.cells))
    for at in modifier_columns(header.cells, [row.cells for row in body], source):
        keys[at] += " mod"
    keys = ["" if key in keys[:at] else key for at, key in enumerate(keys)]
    if unread := [
        quoted(cell) for cell, key in zip(header.cells, keys, strict=True) if cell and not key
    ]:
        intake.notes.append(f"{source}: not read: {listed(unread)}.")
    records = []
    for row in body:
        cells = {
            k: cell for k, cell in zip(keys, row.cells, strict=False) if k and not is_blank(cell)
        }
        record = Record(cells, f"{source}, row {row.number}")
        if fault := fault_of(row, record.text("name"), len(keys)):
            intake.leave_out(record, fault)
        elif row.cells == header.cells:
            continue
        elif "layout" in record and not any(_is_for(cells, game) for game in GAMES):
            intake.leave_out(record, f"its game, {quoted(cells['layout'])}, is not 5e, pf1 or bx.")
        else:
            records.append(record)
    game = _game(keys, records, source, intake.game)
    return [Record(_fields(one, game), one.place, one.remarks) for one in records]


def _game(keys: list[str], records: list[Record], source: str, own: GameName) -> GameName:
    """By its columns, by its XP for each CR, or else the campaign's."""
    if {"thac0", "morale"} & set(keys) and "cr" not in keys:
        return "bx"
    if {"touch", "cmd", "cmb", "bab", "fort save", "melee"} & set(keys):
        return "pf1"
    pairs = [
        (rating_text(one.text("cr")), re.sub(r"[,.\s]", "", one.text("xp"))) for one in records
    ]
    if 2 * sum(str(usual_xp("5e", cr)) == xp for cr, xp in pairs if cr) > len(pairs):
        return "5e"
    if "cr" in keys and "layout" not in keys and game_packs.pack(own).old_school:
        raise TrackerError(
            f"{source} has challenge ratings, so it is not for {own}. "
            'Add a column "Game" that says 5e or pf1.'
        )
    return game_packs.pack(own).base or own


def _fields(row: Record, usual: GameName) -> dict[str, Any]:
    found: dict[str, Any] = {"layout": usual} | row.data
    game = next((one for one in ("bx", "pf1") if _is_for(found, one)), "5e")
    if any(name in row or f"{name} mod" in row for name in ABILITIES):
        found["stats"] = [_score(row, name) for name in ABILITIES]
    if saves := [f"{key[:-5]} {cell}" for key, cell in row.data.items() if key.endswith(" save")]:
        found["saves"] = ", ".join(saves)
    if re.search("[a-z]{3}", rating := row.text("cr").lower()) and re.search("[0-9]", rating):
        row.remarks.append(f"its CR, {quoted(row.text('cr'))}, may be a fraction saved as a date.")
    for key in _LISTS:
        if key in row:
            found[key] = _entries(row.text(key))
    if game == "pf1":
        ways = (f"{key} {row.text(key)}" for key in ("touch", "flat-footed") if key in row)
        found["ac"] = ", ".join((row.text("ac"), *ways))
        found |= {"resist": row.get("damage_resistances"), "immune": row.get("damage_immunities")}
    elif game == "5e":
        found |= immunities(found)
        if first(row, "attack", "damage", "attack_bonus"):
            found["actions"] = [*found.get("actions", ()), *_attack(row)]
    return found


def _score(row: Record, ability: str) -> str:
    """A dash if it has none."""
    modifier = plain_dashes(row.text(f"{ability} mod"))
    if ability not in row and re.fullmatch("[+-]?[0-9]{1,2}", modifier):
        return str(10 + 2 * int(modifier))
    return row.text(ability) or "-"


def _is_for(fields: dict[str, Any], game: str) -> bool:
    try:
        return game_of(Record(fields, "")) == game
    except TrackerError:  # Reported when the row is read.
        return False


def _entries(cell: str) -> list[list[str]]:
    """A cell has lost its line ends, so a name after a full stop starts another action."""
    parts = re.split(r"(?<=[a-z)]\.)(?<!ft\.) (?=[A-Z][\w' ]{1,40}(?:\([^()]*\))?\. )", cell)
    found: list[list[str]] = sections([Line(0, part) for part in parts]).get("traits", [])
    return found


def _attack(row: Record) -> list[list[str]]:
    name, bonus, damage = (first(row, key) for key in ("attack", "attack_bonus", "damage"))
    if re.fullmatch("[+-]?[0-9]+", name) and not bonus and name[0] in "+-":
        name, bonus = "", name
    if not re.fullmatch("[+-]?[0-9]{1,2}", bonus):
        return _entries(f"{name} {bonus} {damage}".strip())
    return [
        [name or "Attack", f"{int(bonus):+} to hit. Hit: {damage.removesuffix(' damage')} damage."]
    ]
