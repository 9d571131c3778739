"""How often an adventure checks for wandering monsters, and at what chance."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.markdown import Block, walk
from tracker.content.worlds.bands import count_and_name
from tracker.content.worlds.places import MAX_DIE
from tracker.importers.adventures.sections import Section
from tracker.model.world import Odds
from tracker.notation.durations import DAY, MINUTE, seconds
from tracker.notation.text import quoted

_WANDERING = r"wandering|wanderers|random (?:encounter|monster)|encounter (?:check|roll|die|table)"
_IS_ABOUT_IT = re.compile(rf"(?i){_WANDERING}|^\W*encounters\b|(?:for|of) (?:an )?encounter")
_OPENS_WITH_IT = re.compile(rf"(?i)\W*(?:{_WANDERING})")
_ODDS = re.compile(
    r"(?i)(?<![\w/:])(?P<in>[0-9]{1,3}|one|two|three)"
    r"(?:[- ](?:chances? )?in[- ]|[/:](?=6\b|8\b|12\b|20\b))"
    r"(?P<die>[0-9]{1,4}|six|eight|ten|twelve|twenty)\b"
    r"|(?<![\w.])(?P<percent>[0-9]{1,3}) ?(?:%|percent)"
)
_DIE = re.compile(r"(?i)\b1?d([0-9]{1,3})\b")
_FACES = re.compile(
    r"(?i)\b(?:on(?: an?)?(?: (?:roll|result) of)?|(?:roll|result) (?:of|is))(?: an?)? "
    r"(?P<low>[0-9]{1,3})\b(?: ?(?:[-–]|to|or) ?(?P<high>[0-9]{1,3})\b"
    r"|(?P<up>\+| or (?:higher|more|above|better))|(?P<down> or (?:lower|less|under|below)))?"
    r"|\b(?P<lone>[0-9]{1,2}) (?:on|in) (?:an? )?1?d[0-9]"
)
_UNIT = r"(?P<unit>turn|minute|min|hour|hr|day|night|watch)"
_INTERVAL = re.compile(
    r"(?i)\b(?:(?P<times>twice|three times) (?:an?|per|each|every)|every|each|per|once an?)"
    r"(?: (?P<count>half(?: an)?|other|second|third|[0-9]{1,3}|[a-z]+)(?:nd|rd|th)?)??"
    rf"[- ]?(?:dungeon |exploration |game )?{_UNIT}s?\b|/ ?(?P<short>turn|hour|day)\b"
    r"|\b(?P<ly>hour|dai)ly\b"
)
_COUNTS = {"": 1, "half": 0.5, "half an": 0.5, "other": 2, "second": 2, "third": 3, "thirty": 30}
_TIMES = {"twice": 2, "three times": 3}


class Check(Struct, frozen=True):
    """What the text leaves unsaid is 0."""

    chance: int = 0
    die: int = 0
    every: int = 0

    def or_else(self, other: "Check") -> "Check":
        odds = self if self.die else other
        return Check(odds.chance, odds.die, self.every or other.every)

    def applied_to(self, odds: Odds) -> Odds:
        odds = replace(odds, chance=self.chance, die=self.die) if self.die else odds
        return replace(odds, every=self.every, at=None) if self.every else odds


def read_checks(sections: Sequence[Section]) -> tuple[dict[str, Check], list[str]]:
    """The first under each heading, by that heading and its level; and what was left unread."""
    checks: dict[str, Check] = {}
    doubts = []
    for section in sections:
        words = f"{section.name} {section.text}".lower()
        if not any(word in words for word in ("wander", "encounter", "random")):
            continue
        for line, text in _about_wandering(section):
            chances, intervals = list(dict.fromkeys(_chances(text))), _INTERVAL.finditer(text)
            lengths = {found[0]: _seconds(found) for found in intervals}
            check = Check(*next(iter(chances), (0, 0)), next(iter(lengths.values()), 0))
            title = f"{section.level} {'' if section.key else section.name}".strip()
            had = checks.get(title, Check())
            whole = had.or_else(check)
            checks |= {title: whole} if whole != Check() else {}
            is_other = check.or_else(had) != whole
            if is_other or len(chances) > 1 or len(set(lengths.values())) > 1:
                doubts.append(f"? line {line}: of its encounter checks, only the first is read.")
            doubts += [
                f"? line {line}: {quoted(said)} is not read as how often to check."
                for said, length in lengths.items()
                if not length
            ]
    return checks, doubts


def _about_wandering(section: Section) -> Iterator[tuple[int, str]]:
    """In a room, a chance of wanderers is that room's own, unless it has a title of its own."""
    is_about_it = _OPENS_WITH_IT.match if section.key else _IS_ABOUT_IT.search
    is_under_it = not section.key and bool(is_about_it(section.name))
    if is_under_it:
        yield section.line, section.name
    follows_it = False
    for block in _outside_rows(section.blocks):
        text = " ".join(map(str, block.rows[0])) if block.rows else str(block)
        if block.kind == "heading":
            is_under_it = bool(is_about_it(text))
        if is_under_it or follows_it or is_about_it(text):
            yield block.line, text
        follows_it = bool(is_about_it(text)) and len(text.split()) <= 3


def _outside_rows(blocks: Sequence[Block]) -> Iterator[Block]:
    """The "50% asleep" of a row is no check."""
    for block in blocks:
        if block.kind == "list":
            said = (one for one in walk(block.children) if not block.children[0].label)
            yield from (one for one in said if re.search(r"(?i)check|encounter|wander", str(one)))
        elif block.kind == "quote":
            yield from (replace(block, children=()), *_outside_rows(block.children))
        else:
            yield block


def _number(word: str) -> int:
    count = count_and_name(f"{word} ones")[0]
    return int(count) if count.isdecimal() else 0


def _chances(text: str) -> Iterator[tuple[int, int]]:
    found = [
        (int(odds["percent"]), 100)
        if odds["percent"]
        else (_number(odds["in"]), _number(odds["die"]))
        for odds in _ODDS.finditer(text)
    ]
    faces, dice = _FACES.search(text), list(_DIE.finditer(text))
    if not found and faces and dice:
        before = [die for die in dice if die.start() < faces.end()]
        sides, low = int((before[-1] if before else dice[0])[1]), int(faces["low"] or faces["lone"])
        high = sides if faces["up"] else int(faces["high"] or low)
        found.append((low if faces["down"] else high - low + 1 if high <= sides else 0, sides))
    return ((chance, die) for chance, die in found if 0 < chance <= die <= MAX_DIE)


def _seconds(found: re.Match[str]) -> int:
    """0 for what the tracker cannot keep, such as a watch."""
    unit = (found["unit"] or found["short"] or found["ly"]).lower().replace("dai", "day")
    if unit in ("watch", "night"):
        return 0
    word = (found["count"] or "").lower()
    count = _COUNTS.get(word) or _number(word)
    length = int(seconds(f"1 {unit}") * count) // _TIMES.get((found["times"] or "").lower(), 1)
    return length if MINUTE <= length <= 30 * DAY else 0
