"""From a stat block's named paragraphs to actions that can be rolled."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.reading.prose import read_mechanics
from tracker.importers.reading.record import plain_dashes
from tracker.importers.reading.riders import Riders
from tracker.importers.reading.routines import read_routine
from tracker.model.action import Action
from tracker.model.definition import Step, every_step
from tracker.notation.text import MAX_NAME, fold, quoted, tidy

Kind = Literal["action", "bonus", "reaction", "legendary", "lair", "trait"]
KINDS: tuple[Kind, ...] = ("trait", "action", "bonus", "reaction", "legendary", "lair")

MAX_ACTIONS = 200
MAX_TEXT = 20_000

_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_LIMIT = re.compile(
    r"recharges?:? ?(?P<recharge>[1-6])(?: ?- ?6)?"
    r"|(?P<uses>[0-9]{1,3}) ?(?:/|per) ?(?P<period>day|short|long|rest)[^;]*"
    r"|recharges? (?:after|on) a (?P<rest>short|long)[a-z ]*"
    r"|(?:costs? )?(?P<cost>[1-9]) actions?"
)
_OPTION = re.compile(r"\n[ \t•-]*([A-Z][\w'-]*(?: [A-Z][\w'-]*){0,3})[.:] ")
_RANGED = re.compile(r"(?<!melee or )ranged (?:weapon |spell )?attack(?: roll)?:")
_MAGIC = re.compile(r"[^:]*?\bmagic(?:al|ally)\b[^:]*saving throw|.*(?:this magic|be\w* magically)")
_AFFLICTION = re.compile(r"(?:against|become|be|contract an?) (disease|poison\b)")
_SPELL_FIGURES = re.compile(r"(?<=spell save dc )[0-9]{1,2}|[+-][0-9]{1,2}(?= to hit with spell)")


def read_actions(entries: tuple[Action, ...]) -> tuple[Action, ...]:
    """Figures that an entry already has give way to its text, which sources get wrong less."""
    options = [option for entry in entries for option in _options(entry)]
    if len(options) > MAX_ACTIONS:
        raise TrackerError(f"it has more than {MAX_ACTIONS} actions, which is the limit.")
    actions = _distinct(action for option in options for action in _read(option))
    magical = any("weapon attacks are magical" in action.text for action in actions)
    return tuple([_in_context(action, actions, magical) for action in actions])


def plain_name(heading: str) -> str:
    """The form in which two headings for one action are equal."""
    return _name_and_limits(heading)[0].lower()


@lru_cache(maxsize=4096)
def _name_and_limits(heading: str) -> tuple[str, dict[str, Any]]:
    limits: dict[str, Any] = {}

    def without_limits(brackets: re.Match[str]) -> str:
        kept = []
        for remark in map(str.strip, brackets[1].split(";")):
            found = _LIMIT.fullmatch(plain_dashes(remark).lower())
            if not found:
                kept.append(remark)
                continue
            limits.update({k: int(found[k]) for k in ("recharge", "uses", "cost") if found[k]})
            if (period := found["period"] or found["rest"]) and period != "day":
                limits.update(uses=int(found["uses"] or 1), back=period.replace("rest", "short"))
        return f" ({'; '.join(kept)})" if kept else ""

    name = _BRACKETS.sub(without_limits, tidy(heading.replace("*", "")))
    return name.strip(" .,:")[:MAX_NAME].strip() or "Note", limits


def _options(entry: Action) -> list[Action]:
    """An entry that lists choices, such as two breaths, becomes an action for each."""
    if len(entry.text) > MAX_TEXT:
        raise TrackerError(f"{quoted(entry.name)} is over {MAX_TEXT:,} characters, the limit.")
    name, limits = _name_and_limits(entry.name)
    text = entry.text.replace("*", "").replace("_", "")
    entry = replace(entry, name=name, text=text, **limits)
    if "\n" not in text:
        return [entry]
    lead, *rest = _OPTION.split(text)
    options = [
        Action(title, entry.kind, text=body)
        for title, body in zip(rest[::2], rest[1::2], strict=True)
    ]
    if sum("DC" in option.text for option in options) < 2 or "to hit" in lead:
        return [entry]
    # The rules let breaths share a recharge. Any other limit has to stay with the heading.
    if entry.recharge and all("Breath" in option.name for option in options):
        return [replace(option, recharge=entry.recharge) for option in options]
    return [replace(entry, text=lead, routine=(options[0].name,), damage=(), save=None), *options]


def _read(entry: Action) -> Iterator[Action]:
    text = tidy(entry.text)
    lowered = plain_dashes(text).lower()
    if entry.name.endswith("pellcasting") and (figures := _SPELL_FIGURES.findall(lowered)):
        shown = ", ".join(figure if figure[0] in "+-" else f"DC {figure}" for figure in figures[:2])
        yield replace(entry, name=f"{entry.name} ({shown})", text=text)
        return
    found = read_mechanics(lowered)
    if found.to_hit is None and not found.save and not found.damage:
        yield replace(entry, text=text)
        return
    save = found.save or next((part.save for part in found.damage if part.save), None)
    is_attack = found.to_hit is not None
    riders = Riders(lowered, is_attack, save, found.damage)
    optional = _optional(entry.name, riders) if riders.optional else None
    is_magic = bool(save and "magic" in lowered and _MAGIC.match(lowered))
    failure = _failure(riders.on_failure, lowered, is_magic and is_attack) if save else {}
    qualities = ("spell",) if "spell attack:" in lowered else entry.qualities
    qualities = qualities or (("magic",) if is_magic and not is_attack else ())
    yield replace(
        entry,
        text=text,
        to_hit=entry.to_hit if found.to_hit is None and not found.save else found.to_hit,
        damage=found.damage,
        save=None if found.save_is_apart else found.save,
        qualities=qualities,
        ranged=is_attack and "ranged" in lowered and bool(_RANGED.search(lowered)),
        on_hit=tuple(riders.on_hit),
        **({} if found.save_is_apart else failure),
    )
    if found.save_is_apart:
        name = f"{entry.name} (save)"
        yield Action(name, entry.kind, save=found.save, qualities=qualities, **failure)
    if optional:
        yield optional


def _optional(name: str, riders: Riders) -> Action | None:
    """What hangs on a charge or a choice is an action of its own, which the first one points to."""
    given = next((step.give for step in riders.optional if step.give), "")
    if not given:
        return None
    title = f"{given.title()} ({name.partition(' (')[0]})"
    steps = riders.on_failure if riders.proviso_follows_save else riders.on_hit
    steps.append(Step(say=f"If {riders.proviso}: use {title}."))
    return Action(title, on_hit=tuple(riders.optional))


def _failure(steps: list[Step], text: str, against_magic: bool) -> dict[str, Any]:
    """The fields of an action that say what its save is against, and what failing brings."""
    found = _AFFLICTION.search(text) if "disease" in text or "t poison" in text else None
    against = [found[1]] if found else []
    if not against and any(step.give == "poisoned" for step in every_step(steps)):
        against = ["poison"]
    is_simple = len(steps) == 1 and steps[0] == Step(give=steps[0].give)
    return {
        "inflicts": steps[0].give if is_simple else "",
        "on_failure": () if is_simple else tuple(steps),
        "against_what": (*against, "magic") if against_magic else tuple(against),
    }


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


def _in_context(action: Action, actions: list[Action], magical: bool) -> Action:
    if action.to_hit is not None:
        return replace(action, qualities=action.qualities or ("magic",)) if magical else action
    if action.text and (
        fold(action.name).startswith("multiattack")
        or (action.kind == "legendary" and not action.save and not action.damage)
    ):
        routine = read_routine(action.text.lower(), actions) or action.routine
        return replace(action, routine=routine, damage=(), save=None)
    return action
