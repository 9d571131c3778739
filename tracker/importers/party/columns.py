"""What the headings of a party sheet mean. No standard exists, so each has many spellings."""

import re

from tracker.errors import TrackerError
from tracker.importers.reading.record import is_blank
from tracker.notation.saves import FULL_NAMES
from tracker.notation.text import fold, quoted
from tracker.notation.values import ABILITIES

SAVES = (*ABILITIES, "fort", "ref", "will")

_HP = "(?:hps?|hitpoints?|health|life)"
_PERCEPTION = "(?:perception|percep|perc|per)"
_PATTERNS = {
    "name": "(?:full)?names?|(?:character|char|pc|heroe?|(?:party)?member|adventurer"
    "|monster|creature|enemy|npc)s?(?:names?)?",
    "player": "players?(?:names?)?|playedby",
    "class": "(?:character|char|race(?:and)?)?class(?:es)?(?:(?:and)?(?:levels?|lvl))?",
    "level": "(?:character|char|total)?(?:level|lvl|lv)",
    "AC": "a?ac|armou?r(?:class)?(?:ac)?",
    "touch AC": "(?:ac)?touch(?:ac)?",
    "flat-footed AC": "(?:ac)?(?:flatfoot(?:ed)?|ff)(?:ac)?",
    "CMB": "cmb|combatmaneuverbonus",
    "CMD": "cmd|combatmaneuverdefen[cs]e",
    "SR": "sr|spellresistance",
    "THAC0": "thac[0o]",
    "XP": "(?:current|total)?e?xp(?:erience)?(?:points)?",
    "HP": f"{_HP}(?:hp)?|{_HP}cur(?:rent)?max",
    "max HP": f"(?:max|maximum|total){_HP}|{_HP}(?:max|maximum|total)",
    "current HP": f"(?:current|curr?){_HP}|{_HP}(?:current|curr?|now|left)",
    "initiative bonus": "(?:initiative|init|ini)(?:bonus|mod|modifier)",
    "initiative": "initiative|init|ini",
    "passive Perception": (
        f"(?:passive|pass|p)(?:wisdom|wis)?{_PERCEPTION}|{_PERCEPTION}passive|passive(?:wisdom|wis)?"
    ),
    "PP": "pp",
    "Perception": f"{_PERCEPTION}(?:bonus|mod|modifier)?",
    "spell DC": "(?:spell(?:casting)?)?(?:save|saving(?:throw)?)?dc|spellsave",
    "hit dice": "hitdi(?:c?e)|hd",
    "damage_resistances": "(?:damage)?resist(?:s|ances?)?|dr",
    "damage_immunities": "(?:damage)?immun(?:e|ity|ities)",
    "damage_vulnerabilities": "(?:damage)?vuln(?:erable|erability|erabilities)?",
    "condition_immunities": "conditionimmun(?:e|ity|ities)",
    "note": "notes?|comments?|remarks?",
    "fort save": "fort(?:itude)?(?:save)?",
    "ref save": "ref(?:lex)?(?:save)?",
    "will save": "will(?:save)?",
} | {
    f"{short}{role}": f"(?:{short}|{full}){ending}"
    for short, full in zip(ABILITIES, FULL_NAMES, strict=True)
    for role, ending in (
        ("", "(?:score)?"),
        (" mod", "(?:mod|modifier|bonus)"),
        (" save", "sav(?:e|ingthrow)"),
    )
}
_MEANINGS = list(_PATTERNS)
_HEADING = re.compile("|".join(f"({pattern})" for pattern in _PATTERNS.values()))
# Alone, the first means the second. Beside it, it is a rolled total, or platinum.
_STAND_INS = {"initiative": "initiative bonus", "PP": "passive Perception"}
_OTHER_PASSIVE = re.compile(r"\b(?:ins|inv|stealth)")
_COINS = re.compile(r"[gsc]p|gold")

# A heading such as "Dex" or "Initiative" leaves it to the cells to say which figure they hold.
_MODIFIER = re.compile(r"[+−–-][0-9]|[0-5]")
_ROLLED = re.compile(r"1[1-9]|[23][0-9]")


def letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading[:80]))


def meaning(heading: str) -> str:
    """Empty if it has none. A remark in brackets counts only where it helps, as in "HP (max)"."""
    if _OTHER_PASSIVE.search(fold(heading[:80])):
        return ""
    for spelling in (heading, heading.partition("(")[0]):
        if found := _HEADING.fullmatch(letters(spelling)):
            return _MEANINGS[(found.lastindex or 0) - 1]
    return ""


def _of_modifiers(header: list[str], abilities: dict[int, list[str]], source: str) -> list[int]:
    """A sign makes a modifier. Small bare numbers are whatever the sheet's other columns are."""
    small = [
        at
        for at, held in abilities.items()
        if all(map(_MODIFIER.fullmatch, held)) and "score" not in fold(header[at])
    ]
    signed = [at for at in small if not all(map(str.isdecimal, abilities[at]))]
    if len(small) < len(abilities):
        return signed
    if small and not signed and all(int(cell) >= 3 for at in small for cell in abilities[at]):
        name, cell = header[small[0]], abilities[small[0]][0]
        raise TrackerError(
            f"{source}: {cell} under {quoted(name)} could be a score or a modifier. "
            f'Head the column "{name} score" or "{name} mod".'
        )
    return small


def _are_bonuses(heading: str, cells: list[str]) -> bool:
    """A bare 12 under "Perception" could as well be a passive score."""
    is_said = re.search("bonus|mod", fold(heading))
    return bool(is_said) or any(cell.startswith("+") or _MODIFIER.fullmatch(cell) for cell in cells)


def modifier_columns(header: list[str], rows: list[list[str]], source: str) -> list[int]:
    """Those under an ability's bare name that hold modifiers."""
    places = (at for at, heading in enumerate(header) if meaning(heading) in ABILITIES)
    return _of_modifiers(header, {at: held for at in places if (held := _cells(rows, at))}, source)


def _cells(rows: list[list[str]], at: int) -> list[str]:
    return [row[at] for row in rows if at < len(row) and not is_blank(row[at])]


def columns_of(header: list[str], rows: list[list[str]], source: str) -> list[str]:
    columns = list(map(meaning, header))
    for at in modifier_columns(header, rows, source):
        columns[at] += " mod"
    for at, column in enumerate(columns):
        if column == "initiative" and any(map(_ROLLED.fullmatch, _cells(rows, at))):
            columns[at] = ""
        if column == "Perception" and not _are_bonuses(header[at], _cells(rows, at)):
            columns[at] = ""
    if any(_COINS.fullmatch(fold(heading)) for heading in header):
        columns = ["" if column == "PP" else column for column in columns]
    if "name" not in columns:
        columns = ["name" if column == "player" else column for column in columns]
    for stand_in, proper in _STAND_INS.items():
        role = "" if proper in columns else proper
        columns = [role if column == stand_in else column for column in columns]
    for at, column in enumerate(columns):
        if column not in ("", "note") and column in columns[:at]:
            both = f"{quoted(header[columns.index(column)])} and {quoted(header[at])}"
            raise TrackerError(f"{source}: the columns {both} both give the {column}. Rename one.")
    return columns
