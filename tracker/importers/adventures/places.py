"""An adventure's encounter tables, and the places that are made to use them."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from tracker.content.markdown import Block
from tracker.importers.adventures.wandering import Check
from tracker.model.campaign import Campaign
from tracker.model.world import Odds, Place, Table
from tracker.notation.text import MAX_NAME, fold

_OF_ENCOUNTERS = re.compile(r"(?i)wander|encounter|monster|patrol")
_OF_CHANCE = re.compile(
    r"(?im)\b(?:wandering|random|rumou?rs|encounters|table|roll)\b"
    r"|\b[0-9]?d[0-9]+\)?:?$|^[0-9]?d[0-9]+ "
)
_NUMBERED = re.compile(r"(?i)\b(?:level|floor) ?([0-9]+)")


def rolled_on(blocks: Iterable[Block]) -> Iterator[Block]:
    """Without the lists that nothing calls a table: "1 orc, 2 wolves" has counts, and no rolls."""
    heading = before = ""
    for block in blocks:
        words = str(block)
        heading = words if block.kind == "heading" else heading
        is_text = block.kind in ("list", "paragraph", "code")
        if not is_text or _OF_CHANCE.search(f"{heading}\n{before}\n{words}"):
            yield block
        before = words


def places_for(
    state: Campaign,
    name: str,
    levels: Iterable[str],
    tables: Mapping[str, Table],
    checks: Mapping[str, Check],
) -> tuple[dict[str, Place], dict[str, str]]:
    """A place for each encounter table and check in use, and the place of each level."""
    peopled = [key for key, table in tables.items() if any(row.bands for row in table.rows)]
    keys = [key for key in tables if _OF_ENCOUNTERS.search(key)]
    keys = keys or [key for key in peopled if _is_mostly_creatures(tables[key])]
    keys.sort(key=lambda key: key not in peopled)
    places, by_level = {}, {}
    usual = next(iter(keys), ""), next(iter(checks.values()), Check())
    for level in levels if keys or checks else ():
        table = next((key for key in keys if _is_for(key, level)), usual[0])
        check = next((checks[title] for title in checks if _is_for(title, level)), usual[1])
        title = (name if (table, check) == usual else f"{name} {level}")[:MAX_NAME]
        by_level[level] = key = title.lower()
        place = state.places.get(key) or replace(_model(state), name=title)
        places[key] = _using(place, table, check.or_else(usual[1]))
    return places, by_level


def _is_mostly_creatures(table: Table) -> bool:
    return 2 * sum(bool(row.bands) for row in table.rows) >= len(table.rows)


def _is_for(table: str, level: str) -> bool:
    if numbers := _NUMBERED.findall(level):
        return _NUMBERED.findall(table) == numbers
    return bool(level) and fold(level) in fold(table)


def is_in_a_dungeon(state: Campaign) -> bool:
    return bool(state.place.day.chance) and not state.place.outdoors


def _model(state: Campaign) -> Place:
    """Whose odds a new place begins with."""
    return state.place if is_in_a_dungeon(state) else state.places.get("dungeon", state.place)


def _using(place: Place, table: str, check: Check) -> Place:
    def changed(odds: Odds) -> Odds:
        return check.applied_to(replace(odds, table=table or odds.table))

    return replace(
        place,
        day=changed(place.day),
        night=changed(place.night),
        resting_day=changed(place.resting_day),
        resting_night=changed(place.resting_night),
    )
