"""Splitting a table written as plain lines into rolls and what they bring."""

import re
from collections.abc import Iterable

from msgspec import Struct

from tracker.content.worlds.bands import COUNT
from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.notation.text import quoted, tidy


class RawRow(Struct, frozen=True):
    """A row as it was written, before any creature is looked up."""

    where: str  # How a message points at it.
    text: str
    roll: tuple[int, int] | None = None
    line: int = 0
    marks: dict[str, str] = {}  # Its bold and linked words.


class RawTable(Struct, frozen=True):
    entries: list[RawRow]
    titles: list[RawRow] = []  # What stood above the rows. It may name the dice.
    part: str = ""  # Its column's heading, where several tables share the rolls.
    numeric: list[str] = []  # The headings of columns of numbers that became remarks.


AND_UP = 10**6  # Where a roll such as 12+ ends, until the dice are known.
AND_DOWN = -1  # Likewise where one such as "4 or less" begins.
DICE = r"(?<![\w-])[0-9]{0,3}d(?:[0-9]{1,4}|%)(?: ?[-+] ?(?:[0-9]{0,3}d)?[0-9]{1,4})*(?![\w%])"
ROLL = r"(?P<low>[0-9]{1,6})(?: ?(?:[-‐‑‒–—−]{1,2}|to|\.\.) ?(?P<high>[0-9]{1,6}))?"

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_MONTH += r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_DATE = pattern(
    rf"(?:[0-9]+(?:[-/.] ?| (?=\w+(?:$| [0-9]))){_MONTH}|{_MONTH}[-/. ]+[0-9]+"  # 2-Jan, Jan-02
    r"|[0-9]+/[0-9]+|[0-9]+([-.])[0-9]+\1[0-9]+"  # 1/2, 2026-01-02
    r"|[345][0-9]{4})\b",  # The day's serial number.
    re.IGNORECASE,
)
_INDEXED = pattern(
    rf"{ROLL}(?:(?P<mark> ?(?:[:)=]|\.(?![0-9]+ )| [-–—] )) ?| (?![-+*/x×] |[+*]))(?P<text>.+)"
)
_STARTS_A_ROW = pattern(rf"{COUNT}[x×]? |(?:omen|event|table) ?:", re.IGNORECASE)
_ONLY_DICE = pattern(rf"(?:roll|dice|die)?:? ?\(?{DICE}\)?:?", re.IGNORECASE)


def point_at(number: int, line: str) -> str:
    return f"row {number} ({quoted(line)})"


def roll_of(found: re.Match[str]) -> tuple[int, int]:
    """The two ends of a range. Percentile dice show 100 as 00."""
    low, high = found["low"], found["high"] or found["low"]
    return (100 if low == high == "00" else int(low)), (100 if high == "00" else int(high))


def refuse_date(text: str, where: str) -> None:
    if _DATE.match(text):
        raise TrackerError(
            f"{where} starts with a date: a spreadsheet turns a range such as 1-2 into one. "
            "Format the column as text and type the range again, or write 1 to 2."
        )


def read_lines(lines: Iterable[tuple[int, str]], dice_named: bool) -> RawTable:
    titles: list[RawRow] = []
    plain: list[RawRow] = []
    for number, written in lines:
        line = re.sub(r'^[-*•] |^"(.*)"$', r"\1", tidy(written).strip(",; "))
        entry = RawRow(point_at(number, line), line, line=number)
        if not plain and (line.startswith("#") or _ONLY_DICE.fullmatch(line)):
            titles.append(entry)
        elif not line.startswith("#") and line.strip("-=_ "):
            refuse_date(line, entry.where)
            plain.append(entry)
    matches = [_INDEXED.fullmatch(entry.text) for entry in plain]
    dice_named |= any(_ONLY_DICE.fullmatch(title.text.lstrip("# ")) for title in titles)
    if not any(map(_is_surely_a_roll, matches)) and not (dice_named and all(matches)):
        _refuse_doubt([found for found in matches if found], plain)
        return RawTable(plain, titles)
    entries: list[RawRow] = []
    for entry, found in zip(plain, matches, strict=True):
        if found:
            entries.append(RawRow(entry.where, found["text"], roll_of(found), entry.line))
        else:
            (entries if entries else titles).append(entry)
    return RawTable(entries, titles)


def _is_surely_a_roll(found: re.Match[str] | None) -> bool:
    """Whether the leading number cannot be a count, as it could in `2 goblins`."""
    return bool(found and (found["high"] or found["mark"] or _STARTS_A_ROW.match(found["text"])))


def _refuse_doubt(numbered: list[re.Match[str]], rows: list[RawRow]) -> None:
    """Bare numbers are counts, unless they climb down the table as rolls would."""
    numbers = [int(found["low"]) for found in numbered]
    if len(numbers) < 2 or numbers != sorted(numbers):
        return
    in_step = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    climbing = numbers[0] == 1 and len(set(numbers)) > 2
    unnumbered = [row for row in rows if not _INDEXED.fullmatch(row.text)]
    if (in_step or climbing) and not any(_STARTS_A_ROW.match(row.text) for row in unnumbered):
        number, text = numbered[1]["low"], numbered[1]["text"]
        raise TrackerError(
            f"the {number} in {quoted(numbered[1][0])} could be a roll or a count. For rolls, put "
            f"the dice on a first line or write {quoted(f'{number}: {text}')}. For counts, write "
            f"{quoted(f'{number}x {text}')}."
        )
