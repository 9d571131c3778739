"""Damage, dice, saves and lengths of time."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from tracker.commands.arguments.reading import Choices, Missing, Reading, Stage, declare
from tracker.errors import TrackerError
from tracker.model.calendar import until
from tracker.model.campaign import Campaign
from tracker.notation.damage import QUALITIES, TypedDamage, read_typed_damage
from tracker.notation.dice import bounds
from tracker.notation.durations import MINUTE, is_duration, rolled_length
from tracker.notation.saves import Save, read_save
from tracker.rules.creatures import bonuses

TIMES_OF_DAY = ("dawn", "noon", "dusk", "midnight")
# Between an amount and its type, and between a type and the next amount: 7fi2d6co.
_SEAM = r"(?<=[0-9%)])(?!d[0-9%]|k[hl]?(?![a-z]))(?=[a-z])|(?<=[a-z]{2})(?<!k[hl])(?=[0-9])"


class Span(Struct, frozen=True):
    length: int
    to_time_of_day: bool = False
    dice: str = ""  # Where it is rolled. Then `length` is the most that it can be.


def spaced(text: str) -> str:
    return " ".join(w if "=" in w else re.sub(_SEAM, " ", w.lower()) for w in text.split())


def damage_types(state: Campaign) -> list[str]:
    """The game's, and any other that someone on the table has a defence against."""
    kinds = dict.fromkeys(state.rules.game.damage_types)
    held = (creature.stats.defences for creature in state.creatures.values())
    for defences in {id(defences): defences for defences in held}.values():
        kinds |= dict.fromkeys(d.type for d in (*defences.resist, *defences.immune, *defences.vuln))
    return [kind for kind in kinds if kind not in ("all", "physical", *QUALITIES)]


def type_choices(reading: Reading) -> list[str]:
    return damage_types(reading.state)


def damage(usage: str) -> TypedDamage:
    def read(reading: Reading) -> TypedDamage:
        typed: list[str] = []
        for word in sorted([*reading.words, *reading.forces], key=lambda word: word.start):
            if word in reading.forces:
                # After an amount that has no type yet, force is the type and no override.
                amounts = [text for text in typed if text.lower() not in ("crit", *QUALITIES)]
                if not amounts or not re.search(r"[0-9%)\]]$", amounts[-1]):
                    continue
                reading.forces.remove(word)
            is_name = word.quoted and typed and not re.search("[0-9]", word.text)
            typed.append(f'"{word.text}"' if is_name else word.text)
        reading.words = []
        text = " ".join(typed)
        # Finding the types means looking at every creature, which a bare number can do without.
        known = type_choices(reading) if re.search(r"[^-+0-9 ]", text) else []
        return read_typed_damage(text, known) if typed else TypedDamage()

    def choices(reading: Reading) -> list[str]:
        has_amount = any(re.search("[0-9]", word.text) for word in reading.words)
        return [*type_choices(reading), "crit", *QUALITIES] if has_amount else []

    return declare(usage, read, choices=choices, repeats=True)


def formula(usage: str, what: str, choices: Choices | None = None) -> str:
    def read(reading: Reading) -> str:
        if not (text := reading.phrase()):
            raise Missing(what)
        return text

    return declare(usage, read, choices=choices)


def save_choices(reading: Reading) -> Sequence[str]:
    return bonuses.save_names(reading.state.rules)


def any_save() -> Save | None:
    def read(reading: Reading) -> Save | None:
        if not reading.words:
            return None
        text = reading.words.pop(0).text
        reading.flag("dc")
        reading.flag("half")
        needs_dc = not reading.state.rules.mechanics.saves_are_targets
        # Where no DC is needed, a number with a type after it is damage.
        rest = [word.plain for word in reading.words[:2]]
        is_dc = needs_dc or (rest and rest[0].isdecimal() and not "".join(rest[1:]).isalpha())
        if not text[-1:].isdecimal() and reading.words and is_dc:
            text += f" {reading.words.pop(0).text}"
        return read_save(text, save_choices(reading), needs_dc)

    return declare("[ABILITY DC]", read, choices=save_choices)


def _take_from_the_end(reading: Reading, fits: Callable[[str], object]) -> str:
    """The longest run of last words that fits; empty if none does."""
    last = reading.last_words(4)
    for start in range(len(last)):
        text = " ".join(word.plain or "?" for word in last[start:])
        if fits(text):
            del reading.words[start - len(last) :]
            return text
    return ""


def duration() -> int | None:
    """A length of time at the end of the words, such as `3r` or `2 hours`."""

    def read(reading: Reading) -> int | None:
        text = _take_from_the_end(reading, is_duration)
        return reading.seconds(text) if text else None

    return declare("[DURATION]", read, Stage.LAST)


def rolled_duration() -> str:
    """The same as it is typed, since it may be dice: `2d4t`, `d6 hours`."""

    def read(reading: Reading) -> str:
        text = _take_from_the_end(reading, lambda text: rolled_length(text) or is_duration(text))
        if text:  # Only to refuse one that is too long, or no time at all.
            _longest(reading, text)
        return text

    return declare("[DURATION]", read, Stage.LAST)


def read_span(reading: Reading, may_be_dice: bool = False) -> Span | None:
    """The rest of the words as a length of time, or as the wait until a time of day."""
    if reading.words and reading.words[0].plain in ("until", "till", "to", "at", "for"):
        del reading.words[0]
    text = reading.option("until") or reading.option("for") or reading.phrase()
    if not text:
        return None
    if may_be_dice and _is_surely_dice(text):
        return Span(_longest(reading, text), dice=text)
    time = reading.state.calendar.read_time(text)
    if time is None:
        return Span(reading.seconds(text))
    return Span(until(reading.state.moment, time), to_time_of_day=True)


def _is_surely_dice(text: str) -> bool:
    """A wait of `1d12h` is a day and a half. Dice for hours are `(1d12)h` or `1d12 hours`."""
    try:
        return bool(rolled_length(text))
    except TrackerError:
        return False


def _longest(reading: Reading, text: str) -> int:
    """The seconds that a length comes to, with any dice in it at their highest."""
    rolled = rolled_length(text)
    return reading.seconds(f"{max(1, bounds(rolled[0])[1])}{rolled[1]}" if rolled else text)


def span_or_none(usage: str, may_be_dice: bool = False) -> Span | None:
    return declare(
        usage, lambda reading: read_span(reading, may_be_dice), choices=lambda _: TIMES_OF_DAY
    )


def every() -> int:
    def read(reading: Reading) -> int:
        text = reading.option("every")
        return repeating(reading.seconds(text)) if text else 0

    return declare("[every=DURATION]", read, Stage.ANYWHERE)


def repeating(length: int) -> int:
    if length < MINUTE:
        raise TrackerError("Nothing can repeat more often than every minute.")
    return length
