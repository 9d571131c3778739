"""All that one paragraph of a stat block says, as the fields of an action."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.importers.reading.amounts import DICE
from tracker.importers.reading.audit import unread_in
from tracker.importers.reading.prose import Mechanics, read_mechanics
from tracker.importers.reading.reach import cue_of, reach_of
from tracker.importers.reading.riders import Riders
from tracker.importers.reading.routines import TWO_HANDED
from tracker.model.action import Action
from tracker.model.definition import Step, every_step

NAME = "\0"  # Stands for the name of the paragraph, which is no part of what is remembered.

_HAS_FIGURES = re.compile(r"[0-9]|must ")
_RANGED = re.compile(r"(?<!melee or )\branged(?: weapon| spell)?(?: attack(?: roll)?)?[:,]")
_MAGIC = re.compile(r"[^:]*?\bmagic(?:al|ally)\b[^:]*saving throw|.*(?:this magic|be\w* magically)")
_AFFLICTION = re.compile(r"(?:against|become|be|contract an?) (disease|poison\b)")
_GATE = re.compile(r"^[+-]|^DC| sav|to hit")
_HEALS = re.compile(
    rf"(?:regains?|heals?(?: for)?|restores?) (?:[0-9]+ \(({DICE})\)|({DICE}|[0-9]+))"
    r" (?:hit points|hp)"
    r"(?! (?:at|for|per|each|every))"
)


class Reading(NamedTuple):
    fields: dict[str, Any]
    more: tuple[Action, ...] = ()  # Actions of their own, such as an attack's other grip.
    proviso: Step | None = None  # It points to the last of `more`.
    proviso_follows_save: bool = False


@lru_cache(maxsize=4096)
def read_paragraph(text: str, is_trait: bool) -> Reading:
    """`text` is `plain`. Many monsters have the very same one."""
    if not _HAS_FIGURES.search(text):
        return Reading({})
    found = read_mechanics(text)
    if found.is_not_alone and not is_trait:
        found = Mechanics(save=found.save)
    if found.to_hit is not None or found.save or found.damage:
        reading = _harm(text, found, is_trait)
    else:
        heals = None if is_trait or "attack" in text else _HEALS.search(text)
        reading = Reading({"heal": (heals[1] or heals[2]).replace(" ", "")} if heals else {})
    if "(included in" in text and found.to_hit is None:
        return reading
    unread = unread_in(text, (Action(NAME, **reading.fields), *reading.more))
    is_ungated = found.to_hit is None and not found.save
    if is_ungated and found.damage and not is_trait and any(map(_GATE.search, unread)):
        # It would land without the attack or the save that was not understood.
        reading = Reading({})
        unread = unread_in(text, (Action(NAME),))
    if found.to_hit is not None and not found.damage and "damage" in text and not unread:
        unread = () if reading.fields.get("on_hit") else ("its damage",)
    if unread:
        reading.fields["unread"] = unread
    return reading


def _harm(text: str, found: Mechanics, is_trait: bool) -> Reading:
    save = found.save or next((part.save for part in found.damage if part.save), None)
    is_attack = found.to_hit is not None
    riders = Riders(text, is_attack, save, found.damage)
    is_magic = bool(save and "magic" in text and _MAGIC.match(text))
    fields = reach_of(text, is_attack)
    fields |= {"to_hit": found.to_hit, "damage": found.damage}
    fields |= {"save": found.save, "on_hit": tuple(riders.on_hit)}
    if "spell attack" in text and is_attack:
        fields["qualities"] = ("spell",)
    elif is_magic and not is_attack:
        fields["qualities"] = ("magic",)
    if is_attack:
        reaches = fields["range"].startswith("reach") or "melee" in text
        fields["ranged"] = bool(_RANGED.search(text) or (fields["range"] and not reaches))
    elif is_trait:
        fields["cue"] = cue_of(text)
    more = []
    given = next((step.give for step in riders.optional if step.give), "")
    is_plain = not (given and riders.proviso_follows_save)
    failure = _failure(riders.on_failure, text, is_magic and is_attack, is_plain) if save else {}
    if found.save_is_apart and found.is_not_alone:
        # A trait adds its damage to a hit, whatever comes of the save.
        more.append(Action(f"{NAME} (save)", "trait", save=found.save, **failure))
        fields["save"] = None
    else:
        fields |= failure
        if found.save_is_apart:
            sure = tuple(Step(damage=part.dice, type=part.type) for part in found.damage)
            fields |= {"damage": (), "on_hit": sure + fields["on_hit"]}
    if found.two_handed:
        more.append(replace(Action(f"{TWO_HANDED}{NAME}", **fields), damage=found.two_handed))
    if not given:
        return Reading(fields, tuple(more))
    # What hangs on a charge or a choice is an action of its own, which the first one points to.
    title = f"{given.title()} ({NAME})"
    more.append(Action(title, on_hit=tuple(riders.optional), harmful=True))
    pointer = Step(say=f"If {riders.proviso}: use {title}.")
    return Reading(fields, tuple(more), pointer, riders.proviso_follows_save)


def _failure(steps: list[Step], text: str, against_magic: bool, is_all: bool) -> dict[str, Any]:
    """The fields of an action that say what its save is against, and what failing brings."""
    found = _AFFLICTION.search(text) if "disease" in text or "t poison" in text else None
    against = [found[1]] if found else []
    if not against and any(step.give == "poisoned" for step in every_step(steps)):
        against = ["poison"]
    is_simple = is_all and len(steps) == 1 and steps[0] == Step(give=steps[0].give)
    return {
        "inflicts": steps[0].give if is_simple else "",
        "on_failure": () if is_simple else tuple(steps),
        "against_what": (*against, "magic") if against_magic else tuple(against),
    }
