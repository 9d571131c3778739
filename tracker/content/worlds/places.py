"""Making and changing places from KEY=VALUE settings."""

import re
from collections.abc import Mapping
from fractions import Fraction

from tracker.errors import TrackerError
from tracker.model.world import Odds, Place
from tracker.notation import dice
from tracker.notation.durations import HOUR, MINUTE, TURN, seconds, span
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, quoted, tidy, valid_name

KEYS = (
    *(when + key for when in ("", "night-", "rest-") for key in ("chance", "every", "table")),
    "rest-night-chance",
    "distance",
    "outdoors",
)
MAX_DIE = 1000

_INDOORS = {"every": span(TURN), "table": "dungeon", "distance": "2d6*10"}
_OUTDOORS = {"every": span(4 * HOUR), "table": "wilderness", "distance": "4d6*10"}
_ANSWERS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def edit_place(name: str, settings: Mapping[str, str], old: Place | None) -> Place:
    name = old.name if old else valid_name(name)
    given = _settings_of(old) if old else {}
    for key, value in settings.items():
        if key.lower() not in KEYS:
            hint = did_you_mean(key, KEYS) or f" Try {listed(KEYS, 'or', most=16)}."
            raise TrackerError(f"A place has no setting {quoted(key)}.{hint}")
        given[key.lower()] = tidy(value).lower()
    if "chance" not in given:
        raise TrackerError(f"The new place {quoted(name)} needs a chance, such as chance=1-in-6.")
    outdoors = _yes_or_no(given.get("outdoors", "no"))
    given = (_OUTDOORS if outdoors else _INDOORS) | given
    return Place(
        name,
        day=_odds(given, ""),
        night=_odds(given, "night-", ""),
        resting_day=_odds(given, "rest-", ""),
        resting_night=_odds(given, "rest-night-", "rest-", "night-", ""),
        distance=_distance(given["distance"]),
        outdoors=outdoors,
    )


def _settings_of(place: Place) -> dict[str, str]:
    """The fewest settings that make this place, so that what merely follows goes on following."""
    settings = {"distance": place.distance, "outdoors": str(place.outdoors).lower()}
    times = (place.day, place.night, place.resting_day, place.resting_night)
    for key, (day, night, rest, rest_night) in {
        "chance": [str(odds) for odds in times],
        "every": [span(odds.every) for odds in times],
        "table": [odds.table for odds in times],
    }.items():
        settings[key] = day
        if night != day:
            settings[f"night-{key}"] = night
        if rest != day or rest == rest_night != night:
            settings[f"rest-{key}"] = rest
        if rest_night != settings.get(f"rest-{key}", night):
            settings[f"rest-night-{key}"] = rest_night
    return settings


def _odds(given: dict[str, str], *prefixes: str) -> Odds:
    def setting(key: str) -> str:
        return next(given[prefix + key] for prefix in prefixes if prefix + key in given)

    return Odds(*_chance(setting("chance")), _interval(setting("every")), _table(setting("table")))


def _chance(text: str) -> tuple[int, int]:
    if text in ("none", "never", "0"):
        return 0, 6
    if found := re.fullmatch(r"([0-9]{1,9})[- ]?(?:in|/)[- ]?([0-9]{1,9})", text):
        chance, die = int(found[1]), int(found[2])
    elif found := re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?%", text):
        percent = Fraction(found[1])
        whole = percent.denominator == 1
        chance, die = (int(percent), 100) if whole else (percent / 100).as_integer_ratio()
    else:
        raise TrackerError(f"{quoted(text)} is not a chance. Try 1-in-6, 1/6, 15% or none.")
    if not 1 <= die <= MAX_DIE:
        raise TrackerError(f"{quoted(text)} needs a d{die}. A check's die is d1 to d{MAX_DIE}.")
    if chance > die:
        raise TrackerError(f"{quoted(text)} is more than certain. The most is {die}-in-{die}.")
    return chance, die


def _interval(text: str) -> int:
    length = seconds(f"1 {text}" if text in ("turn", "hour", "day") else text)
    if length < MINUTE:
        raise TrackerError(f"{quoted(text)} is too often for checks. The shortest interval is 1m.")
    return length


def _table(text: str) -> str:
    if not text:
        raise TrackerError("A place's table needs a name, as in table=dungeon.")
    return valid_name(text)


def _distance(text: str) -> str:
    feet = re.sub(r" ?(?:feet|ft\.?|')$| ", "", text).replace("x", "*").replace("×", "*")
    if dice.bounds(feet)[0] < 0:
        raise TrackerError(f"The distance {quoted(text)} can be less than nothing. Try 2d6*10.")
    return feet


def _yes_or_no(text: str) -> bool:
    if text not in _ANSWERS:
        raise TrackerError(f"outdoors is {quoted(text)}, but must be yes or no.")
    return _ANSWERS[text]
