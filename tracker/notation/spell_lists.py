"""Spells as a stat block lists them: under `3/day`, `fly, fireball (level 4, DC 15)`."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.notation.text import quoted, tidy
from tracker.notation.values import Back

AT_WILL = "at will"
_HEADING = pattern(
    r"at[ -]will|constant|cantrips?|level[ -](?P<level>[0-9]{1,2})|recharge[ -](?P<recharge>[1-6])"
    r"|(?P<uses>[0-9]{1,3})/(?P<period>day|rest|week|month|year)(?: each)?"
)
_BACK: dict[str, Back] = {"day": "dawn", "rest": "short"}  # The GM gives back the rarer ones.
_ENTRY = pattern(r"([^,(]+)(?:\(([^()]*)\))? *(?:,|$)")
_REMARK = pattern(r"dc (?P<dc>[0-9]{1,3})|level (?P<level>[0-9]{1,2})|(?P<uses>[0-9]{1,2})")


class Listed(Struct, frozen=True):
    name: str
    level: int | None = None  # At which it is cast.
    by_level: bool = False  # It takes a slot; or without slots, it is prepared `uses` times.
    uses: int = 0
    back: Back = "dawn"
    recharge: int = 0
    dc: int = 0
    remark: str = ""


@lru_cache(maxsize=1024)
def read(heading: str, text: str) -> tuple[Listed, ...]:
    found = _HEADING.fullmatch(tidy(heading).lower())
    if not found:
        raise TrackerError(
            f'Cannot read the heading {quoted(heading)}. Try "at will", "3/day" or "level 2".'
        )
    level = None if found["level"] is None else int(found["level"])
    usual = Listed(
        "",
        level,
        by_level=bool(level),
        uses=int(found["uses"] or bool(level or found["recharge"])),
        back="recharge" if found["recharge"] else _BACK.get(found["period"] or "day", "never"),
        recharge=int(found["recharge"] or 0),
    )
    if _ENTRY.sub("", text).strip():
        raise TrackerError(f'Cannot read the spells {quoted(text)}. Try "fly, sleep (DC 13)".')
    entries = ((tidy(name), remarks) for name, remarks in _ENTRY.findall(text))
    return tuple(_entry(usual, name, remarks) for name, remarks in entries if name)


def _entry(usual: Listed, name: str, remarks: str) -> Listed:
    figures: dict[str, int] = {}
    words = []
    for remark in filter(None, map(tidy, re.split("[,;]", remarks))):
        if found := _REMARK.fullmatch(remark.lower()):
            figures |= {key: int(value) for key, value in found.groupdict().items() if value}
        else:
            words.append(remark)
    return replace(
        usual,
        name=name[0].upper() + name[1:],
        level=figures.get("level", usual.level),
        uses=figures.get("uses", usual.uses),
        dc=figures.get("dc", 0),
        remark=", ".join(words),
    )
