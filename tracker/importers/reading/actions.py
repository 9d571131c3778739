"""From a stat block's named paragraphs to actions that can be rolled."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.reading.audit import unread_in, unread_in_name
from tracker.importers.reading.limits import limits_in, name_and_limits
from tracker.importers.reading.prose import plain
from tracker.importers.reading.routines import read_routines
from tracker.importers.reading.sentences import NAME, read_paragraph
from tracker.model.action import Action, Kind
from tracker.notation.text import MAX_NAME, fold, quoted, tidy

KINDS: tuple[Kind, ...] = ("trait", "action", "bonus", "reaction", "legendary", "lair")

MAX_ACTIONS = 200
MAX_TEXT = 20_000

_OPTION = re.compile(r"\n[ \t•-]*([A-Z][\w'-]*(?: [A-Z][\w'-]*){0,3})[.:] ")
_IMMUNE_FOR_A_DAY = re.compile(r"[^.]{0,120}\bimmune to (?:the|this|that|its) [^.]{1,80} 24 hours")
_RUN_IN = re.compile(r"([^.:(]{1,60}(?:\([^()]*\))?)[.:] +(.*[0-9].*)", re.DOTALL)
_LINE_BREAK = re.compile(r"<br ?/?>|</p>")
_MAKES_ATTACK = re.compile(
    r"(?:it|the [\w' -]{1,40}) makes (?:an?|one|two|three) [\w' +-]{1,30}attack"
)


def read_actions(entries: tuple[Action, ...], trusts_figures: bool = False) -> tuple[Action, ...]:
    """Figures that an entry already has give way to its text, which sources get wrong less.

    That is unless it `trusts_figures`, as where they were read from a line of attacks.
    """
    read: list[Action] = []
    settled = set()
    for entry in entries:
        if is_read(entry) or (trusts_figures and entry.harms):
            name, limits = name_and_limits(entry.name)
            read.append(replace(entry, name=name, text=tidy(entry.text), **limits))
            settled.add(read[-1].text)
        else:
            read += (action for option in _options(entry) for action in _read(option))
        if len(read) > MAX_ACTIONS:
            raise TrackerError(f"it has more than {MAX_ACTIONS} actions, which is the limit.")
    actions = _distinct(read)
    magical = any("weapon attacks are magical" in action.text for action in actions)
    found: list[Action] = []
    for action in actions:
        if action.to_hit is not None and magical:
            found.append(replace(action, qualities=action.qualities or ("magic",)))
        elif action.to_hit is None and action.text and action.text not in settled:
            found += _as_routine(action, actions)
        else:
            found.append(action)
    return tuple(found if len(found) == len(actions) else _distinct(found))


def is_read(entry: Action) -> bool:
    """Whether it has more than a file's fields give, as what is inherited from the library has."""
    brings = entry.on_hit or entry.on_failure or entry.inflicts or entry.effect or entry.casts
    return bool(brings or entry.range or entry.area or entry.about or entry.routine or entry.unread)


def plain_name(heading: str) -> str:
    """The form in which two headings for one action are equal."""
    return name_and_limits(heading)[0].lower()


def _options(entry: Action) -> list[Action]:
    """An entry that lists choices, such as two breaths, becomes an action for each."""
    if len(entry.text) + len(entry.name) > MAX_TEXT:
        raise TrackerError(f"{quoted(entry.name)} is over {MAX_TEXT:,} characters, the limit.")
    heading, text = entry.name, entry.text
    if not text and (run_in := _RUN_IN.fullmatch(heading.replace("*", ""))):
        heading, text = run_in.groups()
    elif not text and len(heading) > MAX_NAME:
        text = heading
    name, limits = name_and_limits(heading)
    text = (_LINE_BREAK.sub("\n", text) if "<" in text else text).replace("*", "").replace("_", "")
    entry = replace(entry, name=name, text=text, **limits)
    if "\n" not in text:
        return [entry]
    lead, *rest = _OPTION.split(text)
    options = [
        Action(title, entry.kind, text=body)
        for title, body in zip(rest[::2], rest[1::2], strict=True)
    ]
    if sum("DC" in option.text for option in options) < 2 or "to hit" in lead or "DC" in lead:
        return [entry]
    first, *others = options
    if all("Breath" in option.name for option in options) and (entry.recharge or entry.uses):
        first = replace(first, recharge=entry.recharge, uses=entry.uses, back=entry.back)
        return [first, *(replace(option, spends=first.name) for option in others)]
    choice = " | ".join(option.name for option in options)
    return [replace(entry, text=lead, routine=(choice,), damage=(), save=None), *options]


def _read(entry: Action) -> Iterator[Action]:
    text = tidy(entry.text)
    lowered, limits = limits_in(plain(text))
    reading = read_paragraph(lowered, entry.kind == "trait")
    limits = {} if entry.recharge or entry.uses else limits
    action = replace(entry, text=text, **reading.fields, **limits)
    if action.save and (immune := _IMMUNE_FOR_A_DAY.search(text)):
        action = replace(action, immunity="all" if " ends" in immune[0] else "saved")
    if entry.harms and "to_hit" not in reading.fields:
        action = replace(action, unread=unread_in(lowered, [action]))
        if action.unread:  # The file's own fields are then only a part of it.
            action = replace(action, damage=())
    elif action.to_hit is None and not action.save and entry.to_hit is not None:
        action = replace(action, to_hit=entry.to_hit)
    if in_name := unread_in_name(action.name):
        action = replace(action, unread=in_name + action.unread)
    stem = entry.name.partition(" (")[0][: MAX_NAME // 2]
    if step := reading.proviso:
        step = replace(step, say=step.say.replace(NAME, stem))
        if reading.proviso_follows_save:
            action = replace(action, on_failure=(*action.on_failure, step))
        else:
            action = replace(action, on_hit=(*action.on_hit, step))
    yield action
    for more in reading.more:
        more = replace(more, name=more.name.replace(NAME, stem))
        if more.to_hit is not None:
            spends = action.name if action.uses or action.recharge else ""
            more = replace(more, kind=action.kind, cost=action.cost, spends=spends)
        yield more


def _distinct(actions: Iterable[Action]) -> list[Action]:
    """Actions are chosen by name, so a legendary Bite must not hide behind the ordinary one."""
    by_name: dict[str, Action] = {}
    for action in actions:
        name, number = action.name, 1
        while (held := by_name.get(name)) and held != replace(action, name=name):
            mark = action.kind if number == 1 and held.kind != action.kind else number + 1
            name, number = f"{action.name} ({mark})", number + 1
        by_name[name] = action if name == action.name else replace(action, name=name)
    return list(by_name.values())


def _as_routine(action: Action, actions: list[Action]) -> list[Action]:
    """One that stands for other actions, and beside it any other way to take it."""
    is_multiattack = fold(action.name).replace("-", "").replace(" ", "").startswith("multiattack")
    if not is_multiattack and (action.kind == "trait" or action.harms):
        return [action]
    text = plain(action.text)
    if not (is_multiattack or action.kind == "legendary" or _MAKES_ATTACK.match(text)):
        return [action]
    routines, is_whole = read_routines(text if is_multiattack else text.partition(". ")[0], actions)
    named = " ".join(blow for routine in routines for blow in routine).split()
    unread = tuple(one for one in action.unread if one not in named)  # As in "Pike +1".
    if (routines and not is_whole) or (is_multiattack and not routines):
        unread = (*unread, "its attacks")
    if not routines:
        return [replace(action, unread=unread)]
    first = replace(action, routine=routines[0], damage=(), save=None, unread=unread)
    stem = action.name.partition(" (")[0]
    spends = action.name if action.uses or action.recharge else ""
    ways = [first]
    for other in routines[1:]:
        last = other[-1].partition(" |")[0].partition(" (")[0][: MAX_NAME // 2]
        name = f"{stem} ({last})"
        ways.append(Action(name, action.kind, cost=action.cost, spends=spends, routine=other))
    return ways
