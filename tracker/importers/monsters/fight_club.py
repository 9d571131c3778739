"""The XML compendium of Fight Club and Game Master 5e."""

import re
from collections import Counter
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped]

from tracker.errors import TrackerError
from tracker.importers.reading import figures
from tracker.importers.reading.actions import KINDS
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.limits import name_and_limits
from tracker.importers.reading.record import Record, whole
from tracker.model.action import Action, Kind
from tracker.model.monster import Monster
from tracker.notation.challenge import dex_modifier
from tracker.notation.damage import Damage
from tracker.notation.plurals import counted
from tracker.notation.text import listed, printable

_DEFENCES = ("resist", "immune", "vulnerable", "conditionImmune")
_RESTS = {"SHORT": "1/short", "LONG": "1/long"}


def read(text: str, source: str, intake: Intake) -> None:
    root = _parsed(text, source)
    elements = [root] if _tag(root) == "monster" else list(root)
    monsters = [element for element in elements if _tag(element) == "monster"]
    if not monsters:
        raise TrackerError(f"{source} has no <monster> in a <compendium>, as Fight Club files do.")
    for number, element in enumerate(monsters, 1):
        intake.take(Record(_fields(element), f"{source}, monster {number}"), _monster)
    if others := Counter(tag for tag in map(_tag, elements) if tag != "monster"):
        passed = listed(counted(count, f"<{tag}>", f"<{tag}>") for tag, count in others.items())
        intake.notes.append(f"{source}: not read: {printable(passed)}.")


def _parsed(text: str, source: str) -> Element:
    try:
        root: Element = fromstring(text.lstrip())
    except ParseError as error:
        raise TrackerError(f"{source} is not valid XML: {error}.") from None
    except DefusedXmlException:
        raise TrackerError(
            f"{source} defines XML entities, which can expand without limit. Remove its DOCTYPE."
        ) from None
    return root


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _fields(element: Element, nested: bool = False) -> dict[str, Any]:
    """Each tag's text, or a list where it repeats. Only actions have fields of their own."""
    found: dict[str, list[Any]] = {}
    for child in element:
        tag = _tag(child)
        has_fields = tag in KINDS and not nested
        value = _fields(child, True) if has_fields else "".join(child.itertext()).strip()
        found.setdefault(tag, []).append(value)
    return {tag: values if len(values) > 1 else values[0] for tag, values in found.items()}


def _monster(record: Record) -> Monster:
    scores, bonus = figures.by_ability(record), record.number("init")
    passive = record.text("passive") and f"passive perception {record.text('passive')}"
    actions = [_action(entry, kind) for kind in KINDS for entry in record.children(kind)]
    return Monster(
        name=record.text("name"),
        hp=record.number("hp") or 0,
        hit_dice=figures.dice_in(record.text("hp")),
        ac=record.number("ac"),
        initiative_bonus=dex_modifier(scores) if bonus is None else bonus,
        scores=scores,
        saves=figures.saves_in(record.text("save")),
        skills=figures.skills_in(record.get("skill")),
        cr=record.text("cr"),
        size=figures.size_from(record.text("size")),
        type=record.text("type"),
        speed=record.text("speed"),
        senses=", ".join(filter(None, (record.text("senses"), passive))),
        **figures.background(record),
        defences=figures.defences_from(record, [record.text(key, "; ") for key in _DEFENCES]),
        actions=tuple(actions),
    )


def _action(entry: Record, kind: Kind) -> Action:
    limit = re.sub(r"^D?(?=[1-6](?:[-–]?[2-6])*$)", "recharge ", entry.text("recharge").upper())
    name = entry.text("name")
    if limit and name_and_limits(name)[1].keys() <= {"cost"}:  # Many say it twice.
        name += f" ({_RESTS.get(limit, limit)})"
    _, to_hit, dice, *_ = f"{entry.text('attack', '|')}||".split("|")
    dice = figures.dice_in(dice)
    return Action(
        name,
        kind,
        to_hit=whole(to_hit, "an attack's bonus"),
        damage=(Damage(dice),) if dice else (),
        text=entry.text("text", "\n"),
    )
