"""A Spellcasting paragraph as lists that can be cast, and an action that casts one spell."""

import re
from typing import Any

from msgspec.structs import replace

from tracker.content.library import built_in
from tracker.errors import TrackerError
from tracker.importers.reading.audit import figures_in
from tracker.importers.reading.prose import plain
from tracker.model.action import Action
from tracker.model.monster import Casting, Monster
from tracker.notation import spell_lists
from tracker.notation.saves import FULL_NAMES
from tracker.notation.values import GameName

_LONGEST_NAME = 6  # In words.
_LONGEST_STEM = 40

_HEADING = re.compile(
    r"(?:\b(?P<will>cantrips?|at[ -]will|constant)|\b(?P<ritual>rituals?)"
    r"|\b(?P<uses>[0-9]{1,2})e? ?(?:/|per )(?P<period>day|week|month|year|(?:short "
    r"|long )?rest)(?: each)?"
    r"|\b(?:[0-9](?:st|nd|rd|th)?-)?(?P<nth>[0-9])(?:st|nd|rd|th)(?:[ -]level)?(?: spells)?"
    r"|\blevel (?P<level>[0-9])|\brecharge (?P<recharge>[1-6])(?:-6)?"
    r"|\b(?P<other>[0-9]+ (?:charges?|legendary actions?)(?: each)?))"
    r"(?: ?\((?:(?P<slots>[0-9]{1,2}) (?:[\w-]+ )?slots?|[^()]*)\))? ?:"
)
_DC = re.compile(r"\bdc(?::| is| of)? ?([0-9]{1,2})\b")
_TO_HIT = re.compile(
    r"([+-][0-9]{1,2}) to hit|attack(?: bonus| modifier)?(?::| is)? ([+-][0-9]{1,2})"
)
_LEVEL = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)[ -]level (?:\w+ )?(?:spell)?caster")
_ABILITY = re.compile("|".join(FULL_NAMES))
_UPCAST = re.compile(
    r"(?:level ([0-9])|(?:as an? )?([0-9])(?:st|nd|rd|th)[ -]level)(?: version| spell)?"
)
_LIST_END = re.compile(r"\.(?: |$)|(?<=[a-z)]) the [\w' -]+ casts? these")
_ALL_UPCAST = re.compile(r"spells (at (?:[0-9]\w\w[ -]level|level [0-9]))")
_CASTS = re.compile(r"\bcasts? (?:the )?([^.]*)")
_AT_WILL = re.compile(r"can cast ([\w', ]{3,80}) at will")


def read_casting(
    actions: tuple[Action, ...], game: GameName
) -> tuple[tuple[Action, ...], tuple[Casting, ...]]:
    """The actions, without the paragraphs that have become lists; and those lists."""
    kept, lists = [], []
    for action in actions:
        if not action.text or action.casts or not _is_about_spells(action):
            kept.append(action)
            continue
        text = plain(action.text)
        casting, rest = _casting(text)
        if casting.spells and not (action.uses or action.recharge):
            lists.append(casting)
            if unread := _unread(rest, casting):
                kept.append(Action(action.name, "trait", text=action.text, unread=unread))
        elif not action.harms and (spells := _spells_cast(text, game)):
            kept += _casting_actions(action, spells, casting)
        else:
            kept.append(action)
    return tuple(kept), tuple(lists)


def spell_dc(text: str) -> int:
    found = _DC.search(text.lower().partition("spell save")[2])
    return int(found[1]) if found else 0


def listed_spells(monster: Monster) -> list[str]:
    lists = (pair for casting in monster.casting for pair in casting.spells.items())
    return [spell.name for pair in lists for spell in spell_lists.read(*pair)]


def _is_about_spells(action: Action) -> bool:
    name = action.name.lower()
    is_cast = action.kind != "trait" and " casts " in action.text[:80]
    return "spellcasting" in name or name in ("spells", "psionics") or is_cast


def _casting(text: str) -> tuple[Casting, str]:
    """With the text that is no list."""
    headings = list(_HEADING.finditer(text))
    rest = text[: headings[0].start()] if headings else text
    spells: dict[str, str] = {}
    slots = [0] * 9
    if also := _AT_WILL.search(rest):
        spells[spell_lists.AT_WILL] = also[1].replace(", and ", ", ").replace(" and ", ", ")
    for at, found in enumerate(headings, 1):
        words = text[found.end() : headings[at].start() if at < len(headings) else None]
        names, *after = _LIST_END.split(words, 1)
        names = _UPCAST.sub(lambda level: f"level {level[1] or level[2]}", names.strip(" -•,;"))
        heading, level = _heading(found)
        try:
            spell_lists.read(heading, names)
        except TrackerError:
            rest += f" {found[0]} {words}"
            continue
        rest += " " + "".join(after)
        spells[heading] = ", ".join(filter(None, (spells.get(heading), names)))
        if level and found["slots"]:
            slots[level - 1] = int(found["slots"])
    while slots and not slots[-1]:
        slots.pop()
    return Casting(spells, tuple(slots), **_caster(rest)), rest


def _heading(found: re.Match[str]) -> tuple[str, int]:
    """As a list of ours has it, and its level. One that ours cannot have comes back as it is."""
    if level := int(found["nth"] or found["level"] or 0):
        return f"level {level}", level
    if found["uses"]:
        period = found["period"].replace("long rest", "day").replace("short ", "")
        return f"{found['uses']}/{period}", 0
    if found["recharge"]:
        return f"recharge {found['recharge']}", 0
    if found["other"]:
        return found["other"], 0
    return "constant" if found["will"] == "constant" else spell_lists.AT_WILL, 0


def _caster(text: str) -> dict[str, Any]:
    dc, to_hit, level, ability = (one.search(text) for one in (_DC, _TO_HIT, _LEVEL, _ABILITY))
    return {
        "dc": int(dc[1]) if dc else 0,
        "to_hit": int(to_hit[1] or to_hit[2]) if to_hit else None,
        "level": int(level[1]) if level else 0,
        "ability": ability[0][:3] if ability else None,
    }


def _figures(casting: Casting) -> tuple[str, ...]:
    return f"DC {casting.dc}", "" if casting.to_hit is None else f"{casting.to_hit:+}"


def _unread(rest: str, casting: Casting) -> tuple[str, ...]:
    figures = (one for one in figures_in(rest) if one not in _figures(casting))
    lists = (found[0].rstrip(" :") for found in _HEADING.finditer(rest))
    return tuple(dict.fromkeys([*figures, *lists, *_ALL_UPCAST.findall(rest)]))


def _spells_cast(text: str, game: GameName) -> list[str]:
    """Those of "casts Bless, Light (level 2 version), or Sleep", with their levels."""
    found, known = _CASTS.search(text), built_in.index(game, "spells").entries
    spells = []
    for item in re.split(", or |, | or ", found[1]) if found else ():
        words = item.partition("(")[0].split()[:_LONGEST_NAME]
        while words and " ".join(words) not in known:
            words.pop()
        if not words:
            break
        level = _UPCAST.search(item)
        spells.append(" ".join(words) + (f" (level {level[1] or level[2]})" if level else ""))
    return spells


def _casting_actions(action: Action, spells: list[str], casting: Casting) -> list[Action]:
    """One for each spell. The others spend the uses of the first."""
    if casting.dc:
        spells = [f"{one} (DC {casting.dc})".replace(") (", ", ") for one in spells]
    kind = "action" if action.kind == "trait" else action.kind
    unread = tuple(one for one in action.unread if one not in _figures(casting))
    spends = action.name if action.uses or action.recharge else ""
    names = (f"{action.name[:_LONGEST_STEM]} ({one.partition(' (')[0]})" for one in spells[1:])
    return [
        replace(action, kind=kind, casts=spells[0], unread=unread),
        *(
            Action(name, kind, cost=action.cost, spends=spends, casts=spell)
            for name, spell in zip(names, spells[1:], strict=True)
        ),
    ]
