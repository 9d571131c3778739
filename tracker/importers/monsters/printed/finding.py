"""Where each stat block starts and ends, and which game it is for."""

import re

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.importers.monsters.printed import entries, fifth, old_school, pathfinder
from tracker.importers.monsters.printed.lines import END, Line, lines_of
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record
from tracker.notation.text import quoted

MAX_LINES = 1_000
_NEAR = 14  # The lines within which a block's first figures lie.

_AC_LINE = re.compile(r"(?:armou?r class|ac)(?:[ :]*-?[0-9]|:?$)", re.IGNORECASE)
_HP = re.compile(r"(?m)\b(?:hit points|hp)\b[ :\n]*[0-9]|^(?:hit points|hp)\b", re.IGNORECASE)
_HD = re.compile(r"\b(?:hd|hit dice)\b[ :]*[0-9½]", re.IGNORECASE)
_OLD = re.compile(r"\b(?:thac[0o]|ml|morale|mv|save as|sv|att|atk|no\. of attacks)\b|#at", re.I)
_BOTH_ACS = re.compile(r"\bAC:? ?-?[0-9]+ ?\[[0-9]+\]")
_FIFTH = re.compile(
    r"^(?:challenge|cr\b|actions$)|to hit\b|attack roll:|passive perception", re.I | re.M
)
_OTHER_GAME = re.compile(r"\bfort(?:itude)?:? [+-]?[0-9]", re.IGNORECASE)
_CHARACTER = re.compile(r"^(?:player|class|level|background)\b", re.IGNORECASE | re.MULTILINE)
_ABOVE_AC = re.compile(r"(?:hp|hit points|hd|hit dice|speed|move(?:ment)?|mv)[ :]+[0-9½]", re.I)
_THAC0 = re.compile(r"\bthac[0o]", re.IGNORECASE)
_CR_IN_TITLE = re.compile(r"\bcr:? ([0-9]+(?:/[0-9])?)", re.IGNORECASE)
_AROUND_NAME = re.compile(
    r"^[0-9]+[.)] | ?\([^()]*\bcr:? [0-9][^()]*\)$|[ (,-]+(?:stat ?block|stats|cr [0-9/]+)\)?$",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"(?:stat ?blocks?|stats|statistics|(?:combat|game) stat\w+|defen[cs]e):?", re.I
)
_OVER_FIGURES = re.compile(
    r"abilit|str\b|stat(?:s|istics)\b|attrib|speed|hit points|challenge", re.IGNORECASE
)
_OVER_LORE = ("description", "regional effects")


class _Start(Struct, frozen=True):
    game: str
    name: str
    top: int  # The line of its name, if that is its own.
    body: int
    rating: str = ""


def records_in(text: str, source: str, title: str, intake: Intake) -> list[Record]:
    """`title` is the name of a lone block that has none."""
    lines = lines_of(text)
    starts: list[_Start] = []
    anchors = [at for at, line in enumerate(lines) if _has_ac(line)]
    floor = 0
    for at, following in zip(anchors, [*anchors[1:], len(lines)], strict=False):
        try:
            if start := _start(lines, at, floor, following, intake.game):
                starts.append(start)
                floor = at + 1
        except TrackerError as error:
            intake.left_out.append(f"{source}, line {lines[at].number}: {error}")
            starts.append(_Start("", "", _named(lines, at, floor)[1], at))
    records = []
    for start, end in zip(starts, [*(one.top for one in starts[1:]), len(lines)], strict=False):
        if not start.game:
            continue
        place = f"{source}, line {lines[start.top].number}" if len(starts) > 1 else source
        body = _body(lines, start, max(end, start.body + 1))
        name = start.name or (title if len(starts) == 1 else "")
        if not name or len(body) > MAX_LINES:
            cause = f"is over {MAX_LINES:,} lines, the limit" if name else "has no name above it"
            intake.left_out.append(f"{place}: the stat block {cause}.")
            continue
        remarks: list[str] = []
        read = {"5e": fifth.fields, "pf1": pathfinder.fields, "bx": old_school.fields}[start.game]
        fields = read(body, remarks) | {"name": name.title() if name.isupper() else name}
        records.append(
            Record(({"cr": start.rating} if start.rating else {}) | fields, place, remarks)
        )
    return records


def _has_ac(line: Line) -> bool:
    text = line.text.lower()
    if "ac" not in text and " class" not in text:
        return False
    return bool(_AC_LINE.match(text) or old_school.AC.search(text))


def _start(lines: list[Line], at: int, floor: int, following: int, game: str) -> _Start | None:
    """None where an AC is only mentioned."""
    line = lines[at]
    near = "\n".join(one.text for one in lines[at : min(following, at + _NEAR)])
    close = "\n".join(near.split("\n")[:3])
    if _AC_LINE.match(line.text) and re.search(r"(?i)\btouch:? -?[0-9]", close):
        return _pathfinder_start(lines, at, floor)
    # Other figures may stand above the AC.
    first = at
    while first > floor and _ABOVE_AC.match(lines[first - 1].text):
        first -= 1
    close = "\n".join([*(one.text for one in lines[first:at]), close])
    has_health = _HD.search(close) or (
        _HP.search(close) and (_THAC0.search(near) or _BOTH_ACS.search(line.text))
    )
    is_old = (
        _OLD.search(near) or _BOTH_ACS.search(line.text) or (game == "bx" and _HD.search(line.text))
    )
    if has_health and is_old and not _FIFTH.search(close):
        if name := old_school.name_before(line):
            return _Start("bx", name, at, at)
        return _Start("bx", *_named(lines, first, floor), first)
    if not _AC_LINE.match(line.text) or not (has_health or _HP.search(f"{close}\n{near}")):
        return None
    if _OTHER_GAME.search(near):
        raise TrackerError("it has a Fortitude save and no touch AC, so it is for another game.")
    above = range(first - 1, max(floor, first - 4) - 1, -1)
    kind = next((n for n in above if fifth.KIND.fullmatch(lines[n].text)), None)
    around = "\n".join(one.text for one in lines[max(floor, at - 6) : min(following, at + 60)])
    if _CHARACTER.search(around) and not re.search(r"(?im)^(?:challenge|cr)\b", around):
        raise TrackerError("it has a class or level and no challenge, as a character has.")
    if kind is None and not _FIFTH.search(around):
        raise TrackerError(
            f"{quoted(line.text)} does not show its game. Add a Challenge line for 5e, "
            "a touch AC for Pathfinder, or HD and THAC0 for B/X."
        )
    first = first if kind is None else kind
    if first > floor and _CR_IN_TITLE.match(lines[first - 1].text):
        first -= 1
    name, top = _named(lines, first, floor)
    rating = _CR_IN_TITLE.search(lines[top].text)
    return _Start("5e", name, top, first, rating[1] if rating else "")


def _pathfinder_start(lines: list[Line], at: int, floor: int) -> _Start:
    for top in range(at - 1, max(floor, at - _NEAR) - 1, -1):
        if (title := pathfinder.TITLE.fullmatch(lines[top].text)) and title[1]:
            return _Start("pf1", title[1], top, top + 1, title[2])
    above = range(max(floor, at - _NEAR), at)
    first = next((n for n in above if re.match(r"(?i)(?:cr|xp|init)\b", lines[n].text)), None)
    if first is None and (kinds := [n for n in above if pathfinder.KIND.match(lines[n].text)]):
        first = kinds[-1]
    if first is None:
        raise TrackerError("it has a touch AC, but no line of CR, XP or Init as Pathfinder has.")
    return _Start("pf1", *_named(lines, first, floor), first)


def _named(lines: list[Line], first: int, floor: int) -> tuple[str, int]:
    """The name above a block's first line: a short line just there, or the nearest heading."""
    for at in range(first - 1, max(floor, first - 40) - 1, -1):
        line = lines[at]
        is_short = len(line.text.split()) <= 8 and not re.search(
            r"(?i)[.!?]$|: |^source", line.text
        )
        is_name = line.level or (is_short and (at == first - 1 or at == 0))
        if 0 < len(line.text) < 200 and is_name and not _NO_NAME.fullmatch(line.text):
            return _AROUND_NAME.sub("", line.text).strip(" :"), at
    return "", first


def _body(lines: list[Line], start: _Start, end: int) -> list[Line]:
    """As far as the end of its box, or a heading that is none of its own."""
    body: list[Line] = []
    level, depth = lines[start.top].level, 0  # With that of its last section's heading.
    for line in lines[start.body : end]:
        is_section = (pathfinder if start.game == "pf1" else entries).SECTION.fullmatch(line.text)
        is_own = is_section or (depth and line.level > max(depth, level))
        is_foreign = line.level and not is_own and not _OVER_FIGURES.match(line.text)
        if body and line is END and start.game == "5e":
            return [*body, END]
        if body and (line is END or is_foreign or line.text.lower() in _OVER_LORE):
            break
        depth = line.level if is_section else depth
        body.append(line)
    return body
