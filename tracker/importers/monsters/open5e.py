"""Open5e's first API, and the fixtures behind it."""

import json
from typing import Any

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.monsters.five_e_bits import SECTIONS, common_figures
from tracker.importers.reading import figures
from tracker.importers.reading.finishing import legendary_count
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record
from tracker.model.monster import Monster


def recognises(record: Record) -> bool:
    if "slug" in record:
        return "hit_points" in record or "armor_class" in record
    return bool(record.get("model") == "api.monster")


def read(records: list[Record], intake: Intake) -> None:
    for record in records:
        intake.take(record.unwrapped("fields"), _monster)


def _monster(record: Record) -> Monster:
    if packed := [key for key in record.data if key.endswith("_json")]:
        unpacked = {key.removesuffix("_json"): _unpacked(record, key) for key in packed}
        record = record.part(record.data | unpacked, "fields")
    return replace(
        common_figures(record),
        hit_dice=figures.dice_in(record.text("hit_dice")),
        ac=record.number("armor_class"),
        saves=figures.saves_from(figures.by_full_name(record, "{}_save").items()),
        skills=figures.skills_in(record.get("skills")),
        cr=record.text("challenge_rating") or record.text("cr"),
        actions=tuple(
            figures.listed_action(entry, kind)
            for key, kind in SECTIONS.items()
            for entry in record.children(key)
        ),
        legendary_actions=legendary_count(record.text("legendary_desc")),
    )


def _unpacked(record: Record, key: str) -> Any:
    value = record.data[key]
    try:
        return json.loads(value or "null") if isinstance(value, str) else value
    except ValueError:
        raise TrackerError(f"{key} does not hold valid JSON.") from None
