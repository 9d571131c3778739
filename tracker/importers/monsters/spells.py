"""The spells of 5e-bits and of both of Open5e's APIs."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.reading import editions
from tracker.importers.reading.actions import MAX_TEXT
from tracker.importers.reading.audit import figures_in
from tracker.importers.reading.book_text import spell_with_our_mechanics
from tracker.importers.reading.finishing import unread_remark
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.prose import plain
from tracker.importers.reading.record import Record, whole
from tracker.importers.reading.sentences import read_paragraph
from tracker.model.action import Kind, Spell
from tracker.notation.durations import is_duration
from tracker.notation.saves import FULL_NAMES
from tracker.notation.text import tidy, valid_name
from tracker.notation.values import GameName
from tracker.packs import game_packs
from tracker.rules.actions import spelling_out

_FIRST: GameName = "5e"
_MODELS = ("api.spell", "api_v2.spell")
_SAVE = re.compile(rf"\b({'|'.join(FULL_NAMES)}) saving throw")
_ATTACK = re.compile(r"make an? (melee|ranged) spell attack")
_PER_SLOT = re.compile(r"damage increases by ([0-9]+)d([0-9]+) for (?:each|every) (?:spell )?slot")
_PER_TIER = re.compile(r"damage increases by 1d[0-9]+ when you reach[^.]*")
_QUICK: tuple[Kind, ...] = ("bonus", "reaction")
_NO_DC = "dc 0"  # A spell's save has its caster's.


def recognises(record: Record) -> bool:
    return record.get("model") in _MODELS or (
        "casting_time" in record and "desc" in record and "level" in record
    )


def read(records: list[Record], intake: Intake) -> None:
    for record in records:
        intake.take(record.unwrapped("fields"), partial(_spell, intake=intake))


def _spell(record: Record, intake: Intake) -> Spell:
    revision = editions.revision_of(_FIRST) if editions.names_revision(record) else None
    given = _as_written(record, revision or _FIRST)
    ours = intake.bestiary.spells.packed(given.game, given.name)
    if same := spell_with_our_mechanics(given, ours, ours and _at_its_level(ours)):
        intake.built_in += 1
        return same
    if game_packs.pack(intake.game).base == given.game and not ours:
        given = replace(given, game=intake.game)
    given = _scaled(given)
    if given.unread:
        record.remarks.append(unread_remark(given))
    return given


def _at_its_level(spell: Spell) -> Spell:
    least = {"slot": spell.level, "tier": 1, "level": 1, "caster_level": 1, "casting": 0, "dc": 0}
    with suppress(TrackerError):
        return spelling_out.filled(spell, least)
    return spell


def _as_written(record: Record, game: GameName) -> Spell:
    body = tidy(record.text("desc", " ").replace("*", ""))
    text = tidy(f"{body} {record.text('higher_level', ' ')}")
    if len(text) > MAX_TEXT:
        raise TrackerError(f"its text is over {MAX_TEXT:,} characters, the limit.")
    fields = _mechanics(plain(body))
    later = tuple(figures_in(plain(text[len(body) :])))
    time = tidy(record.text("casting_time")).lower()
    duration = tidy(record.text("duration")).lower()
    length = duration.rpartition("up to ")[2]
    reach = tidy(record.text("range_text") or record.text("range")).lower()
    fields["unread"] = fields.get("unread", ()) + later
    fields["range"] = reach.replace("feet", "ft.")
    return Spell(
        valid_name(record.text("name")),
        next((kind for kind in _QUICK if kind in time), "action"),
        **fields,
        game=game,
        level=_level(record),
        school=tidy(record.text("school")).lower(),
        classes=tuple(name.rpartition("_")[2] for name in _classes(record)),
        time="" if "action" in time else time,
        lasts=length if is_duration(length) else "",
        concentration=_is_set(record, "concentration") or "concentration" in duration,
        ritual=_is_set(record, "ritual"),
        text=text,
    )


def _mechanics(text: str) -> dict[str, Any]:
    """The reader of monsters' actions needs a figure where a spell has its caster's."""
    attack = _ATTACK.search(text)
    text = _SAVE.sub(rf"{_NO_DC} \1 saving throw", _ATTACK.sub("attack: +0", text, 1), 1)
    fields = dict(read_paragraph(text, False).fields)
    if not (attack or fields.get("save")):  # Such damage may be anyone's, at any time.
        return {"unread": tuple(dict.fromkeys(figures_in(text)))}
    for key in ("to_hit", "ranged", "qualities", "only_if"):
        fields.pop(key, None)
    return fields | {"attack": attack and attack[1]}


def _scaled(spell: Spell) -> Spell:
    """With the usual growth of its dice, where that is all that a higher level brings."""
    first = re.fullmatch(r"([0-9]+)d([0-9]+)(.*)", spell.damage[0].dice) if spell.damage else None
    text = plain(spell.text)
    found = _PER_SLOT.search(text) if spell.level else _PER_TIER.search(text)
    if not first or not found or len(spell.damage) > 1 or (spell.level and found[2] != first[2]):
        return spell
    count = f"{first[1]}+{found[1]}*(slot-{spell.level})" if spell.level else f"{first[1]}*tier"
    part = replace(spell.damage[0], dice=f"{{{count}}}d{first[2]}{first[3]}")
    read = set(figures_in(found[0]))
    return replace(spell, damage=(part,), unread=tuple(x for x in spell.unread if x not in read))


def _level(record: Record) -> int:
    text = record.text("level").lower()
    level = 0 if "cantrip" in text else whole(re.sub("(?:st|nd|rd|th).*", "", text), "its level")
    if level is None or not 0 <= level <= 9:
        raise TrackerError("its level must be from 0 to 9.")
    return level


def _classes(record: Record) -> list[str]:
    names = tidy(record.text("classes") or record.text("dnd_class")).lower()
    return [name.strip() for name in names.split(",") if name.strip()]


def _is_set(record: Record, key: str) -> bool:
    return record.text(key).lower() in ("true", "yes")
