"""Making and changing places from KEY=VALUE settings."""

import re
from collections.abc import Mapping
from fractions import Fraction

from tracker.errors import TrackerError
from tracker.model.calendar import Calendar, time_of_day
from tracker.model.world import Odds, Place
from tracker.notation import dice
from tracker.notation.durations import DAY, HOUR, MINUTE, TURN, seconds, span
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, quoted, tidy, valid_name

KEYS = (
    *(when + key for when in ("", "night-", "rest-") for key in ("chance", "every", "table")),
    "rest-night-chance",
    "distance",
    "surprise-distance",
    "outdoors",
    "afloat",
    "board",
    "daily",
    "marching",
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
    outdoors = _yes_or_no(given, "outdoors")
    given = (_OUTDOORS if outdoors else _INDOORS) | given
    distance, yards = _distance(given["distance"])
    return Place(
        name,
        day=_odds(given, ""),
        night=_odds(given, "night-", ""),
        resting_day=_odds(given, "rest-", ""),
        resting_night=_odds(given, "rest-night-", "rest-", "night-", ""),
        distance=distance,
        outdoors=outdoors,
        yards=yards,
        surprise_distance=_surprise_distance(given.get("surprise-distance", "none"), yards),
        afloat=_yes_or_no(given, "afloat"),
        board=_yes_or_no(given, "board"),
        daily=_tables(given.get("daily", "none")),
        marching=_tables(given.get("marching", "none")),
    )


def _settings_of(place: Place) -> dict[str, str]:
    """The fewest settings that make this place, so that what merely follows goes on following."""
    unit = " yards" if place.yards else ""
    settings = {
        "distance": place.distance + unit,
        "surprise-distance": place.surprise_distance + unit if place.surprise_distance else "none",
        "outdoors": str(place.outdoors).lower(),
        "afloat": str(place.afloat).lower(),
        "board": str(place.board).lower(),
        "daily": ",".join(place.daily),
        "marching": ",".join(place.marching),
    }
    times = (place.day, place.night, place.resting_day, place.resting_night)
    for key, (day, night, rest, rest_night) in {
        "chance": [str(odds) for odds in times],
        "every": [span(odds.every) if odds.at is None else time_of_day(odds.at) for odds in times],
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

    at = Calendar().read_time(setting("every"))
    if setting("every") in ("dawn", "dusk"):  # The calendar can move these.
        raise TrackerError("A daily check needs a time on the clock, such as every=06:00.")
    every = _interval(setting("every")) if at is None else DAY
    return Odds(*_chance(setting("chance")), every, _table(setting("table")), at)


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


def _tables(text: str) -> tuple[str, ...]:
    names = (name.strip() for name in text.split(","))
    return tuple(dict.fromkeys(_table(name) for name in names if name not in ("", "none")))


def _distance(text: str) -> tuple[str, bool]:
    """Its dice, and whether they are yards."""
    length, in_yards = re.subn(r"(?:yards?|yds?\.?)$", "", text)
    length = re.sub(r" ?(?:feet|ft\.?|')$| ", "", length).replace("x", "*").replace("×", "*")
    if dice.bounds(length)[0] < 0:
        raise TrackerError(f"The distance {quoted(text)} can be less than nothing. Try 2d6*10.")
    return length, bool(in_yards)


def _surprise_distance(text: str, yards: bool) -> str | None:
    if text == "none":
        return None
    length, in_yards = _distance(text)
    if in_yards != yards:
        raise TrackerError(
            "distance and surprise-distance must both be in feet, or both in yards. "
            "Change the two together, or give surprise-distance=none."
        )
    return length


def _yes_or_no(given: Mapping[str, str], key: str) -> bool:
    text = given.get(key, "no")
    if text not in _ANSWERS:
        raise TrackerError(f"{key} is {quoted(text)}, but must be yes or no.")
    return _ANSWERS[text]
