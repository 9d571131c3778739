"""Who turns up and how many: `2d4 goblins and an ogre`."""

import re
from contextlib import suppress

from tracker.content.monsters.catalog import Catalog, Finder
from tracker.content.monsters.made_up import alter, invent, take_figures
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.model.world import Band
from tracker.notation import dice
from tracker.notation.patterns import pattern
from tracker.notation.plurals import singular
from tracker.notation.text import fold, quoted, tidy

MAX_COUNT = 2000
MAX_LENGTH = 1000
_MOST_PARTS_IN_A_NAME = 3

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_WORDS = {"half a dozen": 6, "a dozen": 12, "a pair of": 2, "a couple of": 2, "an": 1, "a": 1} | {
    word: number for number, word in enumerate(_NUMBERS.split(), 1)
}
_TERM = r"\(?(?:[0-9]*d[0-9%]+(?:k[hl]?[0-9]*)?|[0-9]+)"
_DICE = rf"{_TERM}(?:\)? ?[-−–+*/x×] ?{_TERM})*\)?"
COUNT = rf"(?:{_DICE}|{'|'.join(_WORDS)})"

_COUNT_FIRST = pattern(rf"(?P<count>{COUNT})(?: ?[x×])? (?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = pattern(rf"(?P<name>.+?) (?:[x×] ?|(?=\(.*\)$))(?P<count>{_DICE})", re.IGNORECASE)
_MARK = pattern(r"(?<![^ ])\(?(hidden|ally|allies)\)?(?![^ ,])", re.IGNORECASE)
# A comma before a figure or a mark continues the same band.
_BETWEEN = pattern(
    r"(,? (?:and|&|plus) |, ?(?! )(?![a-z]+ ?=|(?:hidden|ally|allies)(?:$|,| and | [a-z]+=)))",
    re.IGNORECASE,
)


def read_bands(text: str, catalog: Catalog) -> tuple[Band, ...]:
    if len(text) > MAX_LENGTH:
        raise TrackerError(f"{quoted(text)} is too long: the limit is {MAX_LENGTH:,} characters.")
    pieces = _BETWEEN.split(tidy(text).rstrip(" .,"))  # Parts, with what joins them in between.
    bands = []
    while pieces:
        length = _first_band_length(pieces, catalog.find)
        bands.append(_band("".join(pieces[:length]), catalog))
        del pieces[: length + 1]
    return tuple(bands)


def is_whole_name(written: str, monster: Monster) -> bool:
    """Whether the words name this monster in full, rather than being the start of its name."""
    typed, name = fold(written), fold(monster.name)
    return not name.startswith(typed) or name[len(typed) :].strip()[:1] in ("", "(", "/")


def _first_band_length(pieces: list[str], find: Finder) -> int:
    """How many pieces the first band takes: a name with a comma or "and" wins where it exists."""
    for length in range(min(len(pieces), 2 * _MOST_PARTS_IN_A_NAME - 1), 1, -2):
        with suppress(TrackerError):
            words, _ = take_figures(_MARK.sub("", "".join(pieces[:length])))
            name = count_and_name(words)[1]
            if _BETWEEN.search(name) and any(map(_BETWEEN.search, _names_of(find(name)))):
                return length
    return 1


def _names_of(monster: Monster) -> tuple[str, ...]:
    return monster.name, *monster.also_called


def _band(text: str, catalog: Catalog) -> Band:
    marks = {mark.lower() for mark in _MARK.findall(text)}
    words, figures = take_figures(_MARK.sub("", text))
    count, name = count_and_name(words.strip(" ,"))
    if not any(letter.isalpha() for letter in name):
        raise TrackerError(f"{quoted(text)} names no creature. Try 2d4 goblins.")
    if not figures:
        monster = catalog.find(name)
    elif known := known_by(name, catalog.find):
        monster = alter(known, figures)
    elif re.search(rf"(?:^| ){COUNT} ", name):
        raise TrackerError(f"Cannot tell the number from the name in {quoted(words)}.")
    else:
        alone = count == "1" or (not count and name[0].isupper())  # "James" is no plural.
        monster = invent(name if alone else singular(name), figures, catalog.game)
    if not count and not any(fold(own).startswith(fold(name)) for own in _names_of(monster)):
        raise TrackerError(f"{quoted(name)} does not say how many. Try 2d4 {name}.")
    return Band(
        catalog.keep(monster),
        sound_count(count or "1"),
        hidden="hidden" in marks,
        ally=bool(marks - {"hidden"}),
    )


def known_by(name: str, find: Finder) -> Monster | None:
    try:
        monster = find(name)
    except TrackerError:
        return None
    return monster if is_whole_name(name, monster) else None


def count_and_name(text: str) -> tuple[str, str]:
    found = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    if not found:
        return "", text
    count = found["count"].lower()
    if count in _WORDS:
        return str(_WORDS[count]), found["name"]
    count = re.sub("[x×]", "*", count.replace(" ", ""))
    return re.sub(r"^\(([^()]*)\)$", r"\1", count), found["name"]


def sound_count(count: str) -> str:
    if re.fullmatch(r"[0-9]+[-−–][0-9]+", count):
        raise TrackerError(f"{quoted(count)} is a range. Write how many as dice, such as 2d4.")
    least, most = dice.bounds(count)
    if least < 1:
        raise TrackerError(f"{quoted(count)} can come to {least}, but a band has at least 1.")
    if most > MAX_COUNT:
        raise TrackerError(f"{quoted(count)} can come to {most:,}. The limit is {MAX_COUNT:,}.")
    return count
