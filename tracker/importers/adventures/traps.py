"""The saves that a room's text calls for, each with the damage that goes with it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tracker.content.passages import Passage
from tracker.content.worlds.tables import pointing_at
from tracker.model.adventure import Trap
from tracker.notation import dice
from tracker.notation.damage import Damage
from tracker.notation.saves import Save, save_name
from tracker.notation.text import quoted

_SAVE = re.compile(
    r"\bDC:? ?(?P<dc>[0-9]{1,2}) (?P<name>[a-z]+)\b"
    r"(?! \([a-z]+(?: [a-z]+)*\)| check| to (?:spot|dis|open|force|break|pick))"
    r"|\b(?P<first>[a-z]+)(?: sav(?:e|ing throw))?[:,]?"
    r" \(?DC:? ?(?P<last>[0-9]{1,2})\b(?! [a-z]+ sav)"
    r"|\bsav(?:e|ing throw) (?:vs\.?|versus|against) (?P<against>[a-z]+)",
    re.IGNORECASE,
)
_DAMAGE = re.compile(
    r"(?<!\w)(?P<dice>[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+(?:d[0-9]+)?)*)\b"
    r"\)?(?: points of)?(?: (?P<word>[a-z]+))?",
    re.IGNORECASE,
)
_FIGURES = re.compile(r"\bAC:? [0-9]+\b[^.]{0,30}\b(?:HP|hp|HD):? [0-9]")
_SAVE_OR_TAKE = re.compile(r"(?i)\bsave\b[^.]{0,30} or (?:take|suffer) [0-9]*d[0-9]+")
_NOT_DAMAGE = re.compile(r"(?:round|turn|minute|hour|day|week|feet|ft|[pgesc]p)s?")
_MAY_FOLLOW_DAMAGE = re.compile("damage|dmg|hp|hit|or|on|and|from|to|if|for|")


def read_traps(
    passages: Sequence[Passage], saves: Sequence[str], types: Sequence[str]
) -> tuple[Trap, ...]:
    """`saves` and `types` of damage are the game's."""
    found: list[Trap] = []
    for line, text in _texts(passages):
        with pointing_at(f"line {line}"):
            found += _traps(text, saves, types)
    return tuple(dict.fromkeys(found))


def _texts(passages: Sequence[Passage]) -> Iterator[tuple[int, str]]:
    """A trap's save and its damage may be items of one list."""
    texts: list[tuple[int, str]] = []
    for before, passage in pairwise([None, *passages]):
        if passage and before and passage.kind == before.kind == "item":
            texts[-1] = texts[-1][0], f"{texts[-1][1]}\n{_own_words(passage)}"
        elif passage:
            texts.append((passage.line, _own_words(passage)))
    return iter(texts)


def _own_words(passage: Passage) -> str:
    """The saves in a creature's line of figures are its attacks, and no traps."""
    words = str(passage)
    return "" if passage.kind == "code" or _FIGURES.search(words) else words


def unread_saves(passages: Sequence[Passage]) -> Iterator[str]:
    """For a room in which no trap was understood."""
    for passage in passages:
        if found := _SAVE_OR_TAKE.search(_own_words(passage)):
            yield f"line {passage.line}: {quoted(found[0])} names no save of this game"


def _saves(text: str, known: Sequence[str]) -> Iterator[tuple[re.Match[str], str]]:
    at = 0
    while found := _SAVE.search(text, at):
        word = (found["name"] or found["first"] or found["against"]).lower()
        name = next((s for s in known if save_name(word) in (s, s.removesuffix("s"))), "")
        at = found.end() if name else found.start() + 1
        if name:
            yield found, name


def _traps(text: str, known: Sequence[str], types: Sequence[str]) -> Iterator[Trap]:
    saves = list(_saves(text, known)) if re.search(r"(?i)\b(?:dc|sav)", text) else []
    # Each save has its own sentence, and all that follows as far as the next one's.
    starts: list[int] = []
    floor = 0
    for found, _ in saves:
        stop = max(text.rfind(mark, floor, found.start()) for mark in (". ", "\n"))
        starts.append(stop + 1 if stop >= 0 or not floor else found.start())
        floor = found.end()
    for (found, name), (start, end) in zip(saves, pairwise([*starts, len(text)]), strict=True):
        before, after = text[start : found.start()], text[found.end() : end]
        damage = _damage(after, types) or _damage(before, types)
        if damage or "sav" in f"{found[0]}{after[:5]}".lower():
            half = bool(re.search(r"(?i)\bhal(?:f|ve)", after))
            yield Trap(Save(name, int(found["dc"] or found["last"] or 0), half), damage)


def _damage(text: str, types: Sequence[str]) -> tuple[Damage, ...]:
    """The first dice of damage, and any that "and" or "plus" joins to them."""
    parts: list[Damage] = []
    end = 0
    for found in _DAMAGE.finditer(text):
        word = (found["word"] or "").lower()
        is_damage = (
            word in types
            or _MAY_FOLLOW_DAMAGE.fullmatch(word)
            or text.startswith(" dam", found.end())
        )
        if _NOT_DAMAGE.fullmatch(word) or not is_damage:
            continue
        joint = text[end : found.start()]
        if parts and not re.fullmatch(r"(?: damage)?,? ?(?:and|plus|\+) (?:[0-9]+ \()?", joint):
            break
        formula = found["dice"].lower().replace(" ", "")
        dice.bounds(formula)
        parts.append(Damage(formula, word if word in types else ""))
        end = found.end()
    return tuple(parts)
