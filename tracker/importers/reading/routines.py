"""Which actions a multiattack or a legendary action stands for, with their choices."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.importers.reading.amounts import ANY_DIE, COUNTS
from tracker.model.action import OR, Action

MAX_BLOWS = 20
TWO_HANDED = "Two-Handed "  # Starts the name of an attack's other grip.
_LONGEST_NAME = 4

_WORD = re.compile(r"[\w'+]+|,")
_NUMBER = re.compile(r"x?([1-9])(?:x|d[0-9]+)?")
_HEADS = re.compile(r"has (\w+) heads")
_TOTAL = re.compile(
    r"(?:^|makes? |or |either )(\w+) ((?:melee |ranged |weapon |spell |or )*)attacks?\b"
    r"|attacks (twice|thrice|\w+(?= times))"
)
_PROVISO = re.compile(r"\bif [^,.]{1,80},|\([^()]*[a-z]{3}[^()]*\)")
_SWAP = re.compile(r"(?=each of which|\breplace\b|in place of|instead of)")
_SEVERAL = re.compile(r"(?:replace|place of|instead of) (?:its |the )?(?:two|three|both|all)")
_IF_IT_HITS = re.compile(r"if [^,]*\bhits?\b")
_OTHER_WAY = re.compile(r",? or (?:it |she |he )?(?=makes |(?:\w+) (?:melee|ranged) attacks)")

Routine = tuple[str, ...]
_Names = dict[tuple[str, ...], str]


class _Item(NamedTuple):
    names: tuple[str, ...]  # Of which one is chosen.
    times: int  # 0 if it is not said.
    joint: str  # What stands before it: "or", "," or "and".


def read_routines(text: str, actions: Sequence[Action]) -> tuple[list[Routine], bool]:
    """Each way to take it, and whether all that it says was understood. `text` is `plain`."""
    usable = [one for one in actions if _rolls(one)]
    names = {_stem(one.name): one.name for one in reversed(usable)}
    attacks = [one for one in usable if one.to_hit is not None and one.name in names.values()]
    names = {stem[-1:]: name for stem, name in names.items()} | names  # "Its stinger."
    ways: list[list[str]] = []
    is_whole = not ANY_DIE.search(text)
    for sentence in text.split(". "):
        if _IF_IT_HITS.match(sentence):
            is_whole = False
            continue
        said, *swap = _SWAP.split(_PROVISO.sub("", sentence), maxsplit=1)
        if swap and ways:
            said, swap = "", [sentence]
        found: list[list[str]] = []
        for clause in _OTHER_WAY.split(said):
            read, is_all = _ways(
                clause, names, attacks, _heads(actions) if "as many" in clause else 0
            )
            found, is_whole = found + read, is_whole and is_all
        only_opens = len(ways) == 1 and not _attacks_in(ways[0], attacks)
        if ways and found and (only_opens or "also" in said or "then" in said):
            ways = [ways[0] + way for way in found] + ways[1:]
        else:
            ways += found
        if swap and ways:
            is_whole &= _swap(ways[0], swap[0], names)
    return _joined([tuple(way[:MAX_BLOWS]) for way in ways]), is_whole


def _swap(way: list[str], words: str, names: _Names) -> bool:
    """Add what can take the place of an attack. False if it takes that of several at once."""
    named = [name for item in _items(words, names) for name in item.names]
    new = [name for name in named if name not in way]
    places = [at for at, blow in enumerate(way) if blow in named] or list(range(len(way)))
    if _SEVERAL.search(words):
        return False
    for at in places if re.search(r"\b(?:any|each)\b", words) else places[-1:]:
        way[at] = OR.join(dict.fromkeys([*way[at].split(OR), *new]))
    return bool(new)


def _attacks_in(way: list[str], attacks: list[Action]) -> list[str]:
    return [blow for blow in way if any(one.name in blow.split(OR) for one in attacks)]


def _ways(
    clause: str, names: _Names, attacks: list[Action], heads: int
) -> tuple[list[list[str]], bool]:
    clause, _, rationed = clause.partition(", only one of which")
    found = _TOTAL.search(clause)
    total = _count(found[1] or found[3]) if found else heads
    items = _choices(_items(clause, names))
    if total and items and "any combination" in clause:
        mixed, _, after = clause.partition("any combination")
        choice = OR.join(name for item in _items(mixed, names) for name in item.names)
        more = [OR.join(item.names) for item in _choices(_items(after, names))]
        return [[choice] * total + more] if choice else [], bool(choice)
    ways: list[list[str]] = [[]]
    for item in items:
        if item.joint == "or" and (ways[-1] or (total and item.times)):
            ways.append([])
        ways[-1] += [OR.join(item.names)] * (item.times or 1)
    made = _attacks_in(ways[0], attacks)
    missing = total - len(made)
    fitting = _fitting(attacks, (found and found[2]) or "")
    if missing > 0 and len(items) == 1 and made and items[0].times in (0, total):
        ways[0] += made[:1] * missing
    elif missing > 0 and fitting and not made and not (_names_another(clause) and len(ways) == 1):
        once = [name for item in _items(rationed, names) for name in item.names]
        usual = [name for name in fitting if name not in once] or fitting
        blows = [OR.join(usual)] * (missing - 1) + [OR.join(dict.fromkeys(usual + once))]
        ways[0] += fitting[:missing] if "different" in clause else blows
    counted = 0 if total or "attack" not in clause else sum(map(_count, _WORD.findall(clause)))
    is_short = len(_attacks_in(ways[0], attacks)) < total
    blows_named = sum(len(blow.split(OR)) for way in ways for blow in way)
    return [way for way in ways if way], not is_short and counted <= blows_named


def _names_another(clause: str) -> bool:
    """Whether it says what the attacks are made with, and so means none of those that it has."""
    return bool(re.search(r"with (?:its|his|her|their) (?!weapon)|using ", clause))


def _fitting(attacks: list[Action], kinds: str) -> list[str]:
    melee, ranged = "melee" in kinds, "ranged" in kinds
    return [
        one.name
        for one in attacks
        if not (one.uses or one.recharge or (one.name.startswith(TWO_HANDED) and not one.text))
        and (melee == ranged or one.ranged == ranged or (ranged and " or " in one.range))
    ]


def _items(sentence: str, names: _Names) -> Iterator[_Item]:
    words, at, count, joint = _WORD.findall(sentence), 0, 0, ""
    firsts = {stem[0] for stem in names if stem}
    while at < len(words):
        word = words[at]
        if word.removesuffix("s") in firsts and (stem := _named_at(words, at, names)):
            at += len(stem)
            after, then = [*words[at : at + 2], "", ""][:2]
            if after in ("twice", "thrice") or (
                (after[:1] == "x" or then == "times") and _count(after)
            ):
                at, count = at + 1, _count(after)
            yield _Item((names[stem],), count, joint)
            count, joint = 0, ""
            continue
        at += 1
        if word in ("or", "and", ","):
            if joint in ("", ",") and words[at : at + 1] != ["ranged"]:
                joint = word
        elif number := _count(word):
            is_distance = words[at : at + 1] in (["feet"], ["ft"])
            count = count if is_distance else number


def _choices(items: Iterator[_Item]) -> list[_Item]:
    """Items that "or" joins are one choice, unless their counts differ."""
    found: list[_Item] = []
    for item in items:
        if (
            found
            and item.joint == "or"
            and (item.times or found[-1].times or 1) == (found[-1].times or 1)
        ):
            item = found[-1]._replace(names=found.pop().names + item.names)
            while found and item.joint == "," and item.times in (0, found[-1].times):
                item = found[-1]._replace(names=found.pop().names + item.names)
        found.append(item._replace(names=tuple(dict.fromkeys(item.names))))
    return found


def _joined(ways: list[Routine]) -> list[Routine]:
    """Two ways of one length are one way with choices."""
    kept: list[Routine] = []
    for way in dict.fromkeys(ways):
        if kept and len(way) == len(kept[0]):
            pairs = zip(kept[0], way, strict=True)
            kept[0] = tuple(OR.join(dict.fromkeys(OR.join(pair).split(OR))) for pair in pairs)
        else:
            kept.append(way)
    return kept


@lru_cache(maxsize=4096)
def _count(word: str) -> int:
    found = _NUMBER.fullmatch(word) if word not in COUNTS and len(word) < 6 else None
    return int(found[1]) if found else COUNTS.get(word, 0)


def _rolls(action: Action) -> bool:
    return action.kind == "action" and bool(
        action.to_hit is not None or action.save or action.damage
    )


@lru_cache(maxsize=4096)
def _stem(name: str) -> tuple[str, ...]:
    words = _WORD.findall(name.lower().replace("’", "'").partition("(")[0])
    words = words[:-1] if words[1:] and words[-1] == "attack" else words
    return tuple(word.removesuffix("s") for word in words)


def _named_at(words: list[str], at: int, names: _Names) -> tuple[str, ...]:
    stem = tuple(word.removesuffix("s") for word in words[at : at + _LONGEST_NAME])
    while stem and stem not in names:
        stem = stem[:-1]
    return stem


def _heads(actions: Sequence[Action]) -> int:
    found = _HEADS.search(" ".join(action.text for action in actions))
    return COUNTS.get(found[1], 0) if found else 0
