"""Finishing the last word of a command, going by its usage line."""

import os
import re
from collections.abc import Iterable

from tracker.commands import blows, language
from tracker.commands.registry import Command
from tracker.commands.session import Session
from tracker.commands.targets import GROUPS, resolve
from tracker.commands.traits import KEYS, MORE_KEYS
from tracker.commands.words import Word, quote, split
from tracker.rules import attacks, stats
from tracker.rules.campaign import Campaign
from tracker.rules.errors import TrackerError
from tracker.rules.text import fold

MOST = 40
_LAST_PART = re.compile(r'(?:"[^"]*"?|[^\s",=:])*$')


def after(session: Session, text: str) -> tuple[int, list[str]]:
    """Where the unfinished part of the text starts, and what could stand there."""
    words = split(text)
    if not words or (len(words) == 1 and words[0].end == len(text)):
        names = (one.name for one in language.commands(session.seat is not None))
        return 0, [name for name in names if name.startswith(text.strip().lower())]
    command = language.named(words[0].text)
    if not command or session.seat is not None:
        return 0, []
    last = words.pop() if words[-1].end == len(text) else None
    begins = last.start if last else len(text)
    part = _LAST_PART.search(text, begins)
    start = part.start() if part else begins
    typed = text[start:].replace('"', "")
    kinds = _expected(command, words[1:], last.key if last else "", text[begins:start])
    found = [one for kind in kinds for one in _choices(session, kind, typed, words[1:])]
    return start, list(dict.fromkeys(found))[:MOST]


def _expected(command: Command, before: list[Word], key: str, lead: str) -> list[str]:
    slots = [slot.strip('[]."') for slot in command.usage.split()]
    keyed = dict(slot.split("=", 1) for slot in slots if "=" in slot)
    if key in ("resist", "immune", "vuln", "type"):
        return ["TYPE"]
    if key:
        values = [one.replace(":WHO", ":") for one in keyed.get(key, "").split("|")]
        return ["WHO"] if lead.endswith(":") else values
    places = [slot for slot in slots if "=" not in slot]
    repeats = bool(places) and f"{places[-1]}..." in command.usage
    count = sum(not word.key for word in before)
    here = places[count] if count < len(places) else places[-1] if repeats else ""
    if here == "NAME" and command.name == "add":
        return ["MONSTER"]
    if not count or (here.isupper() and f"[{here}" not in command.usage):
        return here.split("|")
    later = [word for slot in places[1:] for word in slot.split("|") if word.islower()]
    names = ["KEY" if name == "KEY" else f"{name}=" for name in keyed]
    return [*here.split("|"), *(["TYPE"] if "TYPE" in command.usage else []), *later, *names]


def _choices(session: Session, kind: str, typed: str, before: list[Word]) -> list[str]:
    state, wanted = session.state, fold(typed)
    if kind == "MONSTER":
        found = session.bestiary.search(state.rules.game.name, typed, MOST) if typed else []
        begun = [one for one in found if fold(one.name).startswith(wanted)]
        return [quote(one.name) for one in begun or found]
    if kind == "FILE":
        return _files(typed)
    if kind == "KEY" or not kind.isupper():
        words = [f"{key}=" for key in (*KEYS, *MORE_KEYS)] if kind == "KEY" else [kind]
        return [word for word in words if word and word.islower() and word.startswith(wanted)]
    names = (name for name in _names(state, kind, before) if fold(name).startswith(wanted))
    return [quote(name) for name, _ in zip(names, range(MOST), strict=False)]


def _names(state: Campaign, kind: str, before: list[Word]) -> Iterable[str]:
    match kind:
        case "TARGETS" | "WHO":
            return [*(one.name for one in state.table), *(GROUPS if kind == "TARGETS" else ())]
        case "TYPE":
            return blows.damage_types(state)
        case "CONDITION":
            return condition_names(state)
        case "RULESET":
            from tracker.library.rulesets import shipped

            return shipped()
    try:
        whose = resolve(state, before[0].pieces) if before else []
    except TrackerError:
        whose = []
    saves = stats.save_names(state.rules)
    known: dict[str, Iterable[str]] = {
        "HELD": (held.name for one in whose for held in one.conditions),
        "ABILITY": [feature.name for one in whose[:1] for feature in one.features] or saves,
        "ACTION": (action.name for one in whose[:1] for action in attacks.actions_of(state, one)),
        "PLACE": state.places,
        "TABLE": state.tables,
        "PREPARED": state.prepared,
        "SUPPLY": state.supplies,
        "LIGHT": state.rules.game.lights,
        "BURNING": (one.name for one in state.lights),
        "TIME": ("dawn", "noon", "dusk", "midnight"),
        "COMMAND": (one.name for one in language.commands()),
    }
    return known.get(kind, ())


def condition_names(state: Campaign) -> list[str]:
    """The game's, and then any other that someone has."""
    held = (one.name for creature in state.creatures.values() for one in creature.conditions)
    return list(dict.fromkeys([*state.rules.game.conditions, *held]))


def _files(typed: str) -> list[str]:
    folder, start = os.path.split(typed)
    try:
        entries = list(os.scandir(os.path.expanduser(folder or ".")))
        found = [e.name + "/" * e.is_dir() for e in entries if e.name.startswith(start)]
    except (OSError, ValueError):
        return []
    return [quote(os.path.join(folder, name)) for name in sorted(found) if name[0] != "."]
