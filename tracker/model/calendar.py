"""Days, times of day, and their names. A moment is seconds since midnight before day 1."""

import re
from typing import Annotated

from msgspec import Meta

from tracker.notation.durations import DAY, HOUR, MINUTE
from tracker.notation.values import Positive, Value

TimeOfDay = Annotated[int, Meta(ge=0, lt=DAY)]


class Calendar(Value, frozen=True):
    # The moment at which the campaign's clock read zero.
    origin: Annotated[int, Meta(ge=-(10**13), le=10**13)] = 8 * HOUR
    dawn: TimeOfDay = 6 * HOUR
    dusk: TimeOfDay = 18 * HOUR
    weekdays: tuple[str, ...] = ()
    months: tuple[tuple[str, Positive], ...] = ()
    year: int | None = None  # Of day 1.

    def is_night(self, moment: int) -> bool:
        return not self.dawn <= moment % DAY < self.dusk

    def date(self, moment: int) -> str:
        """`Day 3`, or `Moonday 3 Thaw 412` where the days and months have names."""
        days = moment // DAY
        words = [self.weekdays[days % len(self.weekdays)]] if self.weekdays else []
        if not self.months:
            return " ".join([f"Day {days + 1}", *words])
        years, days = divmod(days, sum(length for _, length in self.months))
        for month, length in self.months:
            if days < length:
                words.append(f"{days + 1} {month}")
                break
            days -= length
        if self.year is not None or years:
            words.append(f"year {years + 1}" if self.year is None else str(self.year + years))
        return " ".join(words)

    def read_time(self, text: str) -> int | None:
        """Seconds after midnight for `14:30`, `2pm`, `dawn` and the like; None for other text."""
        named = {"dawn": self.dawn, "dusk": self.dusk, "noon": 12 * HOUR, "midnight": 0}
        text = text.lower()
        found = re.fullmatch(r"([0-9]{1,2})(?::([0-5][0-9]))? ?(am|pm)?", text)
        if not found or not (found[2] or found[3]):
            return named.get(text)
        hour = int(found[1])
        if hour > (12 if found[3] else 23):
            return None
        if found[3]:
            hour = hour % 12 + (12 if found[3] == "pm" else 0)
        return hour * HOUR + int(found[2] or 0) * MINUTE


def day_number(moment: int) -> int:
    return moment // DAY + 1


def time_of_day(moment: int) -> str:
    return f"{moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"


def until(moment: int, time: int) -> int:
    """Seconds to the next time that the clock shows `time`: a whole day, if it does now."""
    return (time - moment - 1) % DAY + 1
