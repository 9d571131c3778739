"""5etools bestiaries and homebrew."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.monsters.five_e_tools_copy import BUILT, identity, resolved, versions
from tracker.importers.monsters.five_e_tools_text import flattened, spellcasting_text, untagged
from tracker.importers.reading import editions, figures
from tracker.importers.reading.actions import KINDS
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record, check_depth, whole
from tracker.model.action import Action, Kind
from tracker.model.monster import Monster
from tracker.notation.challenge import dex_modifier, proficiency_bonus
from tracker.notation.text import quoted
from tracker.notation.values import ABILITIES

_SECTIONS: dict[str, Kind] = {kind: kind for kind in KINDS}
_SECTIONS["mythic"] = "legendary"
_DAMAGE_DEFENCES = ("resist", "immune", "vulnerable")
_COPIED = (
    *("name", "hp", "ac", "scores", "saves", "skills", "cr", "size", "type", "speed", "senses"),
    *("languages", "alignment", "legendary_actions"),
)
_ALIGNMENTS = {"L": "lawful", "N": "neutral", "C": "chaotic", "G": "good", "E": "evil"}
_ALIGNMENTS |= {"U": "unaligned", "A": "any alignment"}


def recognises(record: Record) -> bool:
    return (
        _is_lair(record)
        or "_copy" in record
        or ("source" in record and "str" in record and "hp" in record)
    )


def read(records: list[Record], intake: Intake) -> None:
    lairs = {identity(record): record for record in records if _is_lair(record)}
    monsters = [record for record in records if not _is_lair(record)]
    known = {identity(record): record for record in monsters}

    def monster(record: Record) -> Monster:
        whole_record = resolved(record, known, lambda copy: _from_library(copy, intake))
        base = whole_record.get(BUILT)
        given = _monster(whole_record, lairs)
        return _over(base, given, whole_record) if isinstance(base, Monster) else given

    for record in monsters:
        for one in (record, *versions(record)):
            intake.take(one, monster)


def _from_library(copy: Record, intake: Intake) -> Record | None:
    """A monster of the library as a record, so that a copy can change its lists of actions."""
    revision = editions.revision_of("5e") if editions.names_revision(copy) else None
    if not (found := intake.bestiary.get(revision or "5e", copy.text("name"))):
        return None
    data: dict[str, object] = {BUILT: found, "hp": found.hp}
    data |= {str(ability): score for ability, score in found.scores.items()}
    ours = found.defences
    for key, held in zip(_DAMAGE_DEFENCES, (ours.resist, ours.immune, ours.vuln), strict=True):
        data[key] = list(map(str, held))
    data["conditionImmune"] = list(ours.conditions)
    for kind in KINDS:
        actions = (one for one in found.actions if one.kind == kind)
        data[kind] = [{"name": one.name, BUILT: one} for one in actions]
    return Record(data, copy.place)


def _over(base: Monster, given: Monster, record: Record) -> Monster:
    """What a copy gives itself, and the rest from the library's monster."""
    own = {field: value for field in _COPIED if (value := getattr(given, field))}
    if given.hp != base.hp or given.hit_dice:
        own["hit_dice"] = given.hit_dice
    if given.cr:
        own["xp"] = given.xp
    if "initiative" in record or given.scores.get("dex") != base.scores.get("dex"):
        own["initiative_bonus"] = given.initiative_bonus
    if record.get("environment"):
        own["environments"] = given.environments
    return replace(base, **own, actions=given.actions, defences=given.defences, also_called=())


def _is_lair(record: Record) -> bool:
    return "lairActions" in record and "hp" not in record


def _monster(record: Record, lairs: dict[tuple[str, str], Record]) -> Monster:
    numbers = {key: record.get(key) for key in ABILITIES if not isinstance(record.get(key), dict)}
    scores = figures.by_ability(record.part(numbers, "the scores"))
    rating = record.unwrapped("cr")
    senses = [*map(str, record.items("senses"))]
    senses += [f"passive perception {record.text('passive')}"] if record.get("passive") else []
    defences = ["; ".join(_groups(record, key)) for key in _DAMAGE_DEFENCES]
    background = figures.background(record)
    background["alignment"] = _alignment(record)
    return Monster(
        name=record.text("name"),
        hp=_hit_points(record),
        hit_dice=figures.dice_in(record.unwrapped("hp").text("formula")),
        ac=_armour_class(record),
        initiative_bonus=_initiative(record, dex_modifier(scores), rating.text("cr")),
        scores=scores,
        saves=figures.saves_from(figures.by_ability(record.child("save")).items()),
        skills=figures.skills_in(record.get("skill")),
        cr=rating.text("cr"),
        xp=rating.number("xp") or 0,
        size=" or ".join(figures.size_from(str(size)) for size in record.items("size")),
        type=_type(record),
        speed=_speed(record),
        senses=untagged(", ".join(senses)),
        **background,
        defences=figures.defences_from(record, [*defences, _conditions(record)]),
        actions=(*_actions(record), *_lair_actions(record, lairs)),
        legendary_actions=record.number("legendaryActions") or 0,
    )


def _special(record: Record, what: str) -> int | None:
    """The number that a figure in words starts with, as in "11 + the level of the spell"."""
    text = untagged(record.text("special"))
    found = re.match(r"[0-9]{1,6}\b", text)
    if found and found[0] != text:
        record.remarks.append(f"its {what} is {quoted(text)}, taken as {found[0]}.")
    return int(found[0]) if found else None


def _hit_points(record: Record) -> int:
    if not isinstance(record.get("hp"), dict):
        return record.number("hp") or 0
    hp = record.child("hp")
    average = hp.number("average") or _special(hp, "HP")
    if not average and hp.get("special"):
        raise TrackerError(f"its hit points are {quoted(hp.text('special'))}, not a number.")
    return average or 0


def _armour_class(record: Record) -> int | None:
    first = next(iter(record.items("ac")), None)
    if not isinstance(first, dict):
        return whole(first, "ac")
    entry = record.part(first, "ac")
    return entry.number("ac") or _special(entry, "AC")


def _initiative(record: Record, dex: int, rating: str) -> int:
    given = record.unwrapped("initiative")
    if (total := given.number("initiative")) is not None:
        return total
    return dex + (given.number("proficiency") or 0) * proficiency_bonus(rating)


def _type(record: Record) -> str:
    kind = record.unwrapped("type")
    name = kind.unwrapped("type").text("choose", " or ") or kind.text("type")
    tags = [str(tag.get("tag") if isinstance(tag, dict) else tag) for tag in kind.items("tags")]
    return name + (f" ({', '.join(tags)})" if tags else "")


def _alignment(record: Record) -> str:
    """A longer list of letters stands for several alignments, which is no help at the table."""
    letters = [str(letter) for letter in record.items("alignment")]
    return " ".join(_ALIGNMENTS.get(one, "") for one in letters) if len(letters) < 3 else ""


def _speed(record: Record) -> str:
    speeds = record.get("speed")
    if not isinstance(speeds, dict):
        return record.text("speed")
    feet = {k: v.get("number") if isinstance(v, dict) else v for k, v in speeds.items()}
    return figures.distances({name.removeprefix("can"): value for name, value in feet.items()})


def _groups(record: Record, key: str, depth: int = 0) -> Iterator[str]:
    """Each defence, or group of them under one qualifier, as a book words it."""
    check_depth(depth)
    for item in record.items(key):
        if not isinstance(item, dict):
            yield str(item)
            continue
        group = record.part(item, key)
        inner = group.text("special") or ", ".join(_groups(group, key, depth + 1))
        yield untagged(f"{inner} {group.text('note')} {group.text('preNote')}").strip()


def _conditions(record: Record) -> str:
    """One with a proviso keeps it in brackets, so that it is shown but never enforced."""
    names = []
    for item in record.items("conditionImmune"):
        group = record.part(item if isinstance(item, dict) else {"special": item}, "an immunity")
        proviso = (group.text("note") or group.text("preNote")).strip("() ").replace(",", "")
        inner = group.items("special") or _groups(group, "conditionImmune")
        names += [f"{name} ({proviso})" if proviso else str(name) for name in inner]
    return ", ".join(names)


def _actions(record: Record) -> Iterator[Action]:
    for block in record.children("spellcasting"):
        kind = _SECTIONS.get(block.text("displayAs"), "trait")
        text = spellcasting_text(block.data)
        yield Action(untagged(block.text("name")), kind, text=untagged(text))
    for key, kind in _SECTIONS.items():
        for entry in record.children(key):
            if isinstance(built := entry.get(BUILT), Action):
                yield built
                continue
            text = flattened(entry.get("entries"))
            yield Action(untagged(entry.text("name")), kind, text=untagged(text))


def _lair_actions(record: Record, lairs: dict[tuple[str, str], Record]) -> Iterator[Action]:
    if not record.get("legendaryGroup"):
        return
    if not (lair := lairs.get(identity(record.child("legendaryGroup")))):
        record.remarks.append("its lair is described in a file that was not imported with it.")
        return
    entries = lair.items("lairActions")
    lists = [lair.part(one, "a list").items("items") for one in entries if isinstance(one, dict)]
    for number, item in enumerate([item for items in lists for item in items] or entries, 1):
        name = item.get("name") if isinstance(item, dict) else ""
        yield Action(str(name or f"Lair action {number}"), "lair", text=untagged(flattened(item)))
