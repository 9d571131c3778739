"""What one row brings: creatures, a call to another table, or only its words."""

import re
from difflib import SequenceMatcher
from functools import cached_property

from msgspec import structs

from tracker.content.monsters.catalog import Finder, find_among
from tracker.content.monsters.made_up import FIGURES, without_figures
from tracker.content.worlds.bands import (
    COUNT,
    MAX_LENGTH,
    count_and_name,
    is_whole_name,
    read_bands,
)
from tracker.content.worlds.mentions import CreatureFinder, Marks, marks_of
from tracker.content.worlds.table_lines import DICE
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.model.world import Row
from tracker.notation.names import UnclearName
from tracker.notation.patterns import pattern
from tracker.notation.text import fold, quoted, valid_name

_LABEL = pattern(r"(omen|event|table) ?: ?(.*)", re.IGNORECASE)
_NOTE = pattern(rf" -- | [—–] (?!{COUNT}$)")  # "Ogre — 1d4" is no remark.
_FIGURE = pattern(rf"\b(?:{'|'.join(FIGURES)}) ?=", re.IGNORECASE)
_MARKED_UP = pattern(r"\[\[|\]\(|`")
_LIKENESS = 0.8
_ONE_THING = pattern("an? ", re.IGNORECASE)
_LOOKS_LIKE_A_NAME = pattern(r"\S+(?: \S+){0,2}")

# What a table's name or headings say that it holds.
OF_CREATURES = pattern(r"(?i)\b(?:encounter|monster|creature|wandering|enem[iy])")
OF_WORDS = pattern(
    r"(?i)\b(?:weather|loot|treasures?|trinkets?|rumou?rs?|gossip|names|items?|hooks)\b"
)


class RowReader:
    """Reads the rows of one table in order. Each comes with the doubts about its reading.

    Where the GM is `typing`, a doubtful row is refused, since it can be put right at once.
    """

    def __init__(self, finder: CreatureFinder, typing: bool, about: str, rows: list[str]) -> None:
        self.finder, self.catalog = finder, finder.catalog
        self.typing, self._rows = typing, rows
        self._is_titled = bool(OF_CREATURES.search(about))
        self.words_only = bool(OF_WORDS.search(about)) and not self._is_titled
        # A creature made up in one row can be named in the next.
        self.seen: dict[str, Monster] = {}

    @cached_property
    def of_creatures(self) -> bool:
        mentions = (one for row in self._rows for one in self.finder.mentions(row, {}))
        return self._is_titled or any(one.monster for one in mentions)

    def read(self, row: Row, marks: Marks) -> tuple[Row, tuple[str, ...]]:
        if len(row.text) > 4 * MAX_LENGTH:
            raise TrackerError(f"it is longer than {4 * MAX_LENGTH:,} characters, the limit.")
        if _MARKED_UP.search(row.text):  # Typed, or in a file that is not Markdown.
            from tracker.content.markdown import read_text_line

            text = read_text_line(row.text)
            row, marks = structs.replace(row, text=str(text)), {**marks, **marks_of([text])}
        try:
            exact = self.exactly(row, marks)
        except TrackerError as error:
            subject = _NOTE.split(row.text)[0]
            if _FIGURE.search(subject) or _LABEL.fullmatch(subject):
                raise
            return (row, ()) if self.words_only else self._from_prose(row, marks, error)
        self.seen = self.catalog.by_name(exact.bands) | self.seen
        if self.typing or not exact.bands or _FIGURE.search(row.text):
            return exact, ()
        # The remark may hold more creatures, or the count of these.
        is_uncounted = not count_and_name(_NOTE.split(row.text)[0])[0] and len(exact.bands) == 1
        if (is_uncounted and re.search(DICE, exact.remark)) or any(
            one.count for one in self.finder.mentions(exact.remark, marks)
        ):
            return self._from_prose(row, marks, None)
        return exact, tuple(self.finder.stray_links(marks))

    def exactly(self, row: Row, marks: Marks) -> Row:
        """A row in the tracker's own notation."""

        def find_whole(name: str) -> Monster:
            # A table is read long before it is used, so "dragon" must not become a Dragon Turtle.
            if marks.get(fold(name)) and (linked := self.finder.named(name, marks)):
                return linked
            if monster := find_among(self.seen, name):
                return _known_or(name, self.catalog.find, monster)
            monster = self.catalog.find(name)
            if not is_whole_name(name, monster):
                raise UnclearName(
                    f'{quoted(name)} is not a whole name. Did you mean "{monster.name}"?'
                )
            return monster

        subject, *remark = _NOTE.split(row.text, maxsplit=1)
        if label := _LABEL.fullmatch(subject):
            if not label[2]:
                raise TrackerError(f"nothing follows {quoted(subject)}.")
            calls = label[1].lower() == "table"
            return structs.replace(row, table=valid_name(label[2]).lower()) if calls else row
        bands = read_bands(subject, self.catalog.finding_with(find_whole))
        text = without_figures(subject) + row.text[len(subject) :]
        return structs.replace(row, text=text, bands=bands, remark="".join(remark))

    def _from_prose(
        self, row: Row, marks: Marks, error: TrackerError | None
    ) -> tuple[Row, tuple[str, ...]]:
        found = self.finder.find(row.text, marks)
        doubts, subject = found.doubts, _NOTE.split(row.text)[0]
        is_near = isinstance(error, UnclearName) and _LOOKS_LIKE_A_NAME.fullmatch(subject)
        if is_near and not found.bands and _is_misspelt(count_and_name(subject)[1], str(error)):
            doubts = (str(error),)
        elif (
            self.typing and not found.bands and not self.of_creatures and _ONE_THING.match(subject)
        ):
            doubts = ()  # "A rusty key", among other such finds.
        if self.typing and doubts:
            raise TrackerError(f"{error} For a row of words, begin with event: or omen:.")
        return structs.replace(
            row, bands=found.bands, remark=row.text if found.bands else ""
        ), doubts


def _is_misspelt(subject: str, message: str) -> bool:
    """Whether the name on offer is close enough: "gobblin" is, but "rain" is no rat."""
    offered = re.search(r'Did you mean "(.*)"', message)
    if not offered or fold(offered[1]).startswith(f"{fold(subject)} "):
        return True
    return SequenceMatcher(None, fold(subject), fold(offered[1])).ratio() > _LIKENESS


def _known_or(name: str, find: Finder, earlier: Monster) -> Monster:
    """One row's `ogre hp=80` leaves the next row's ogre as the bestiary has it."""
    try:
        monster = find(name)
    except TrackerError:
        return earlier
    return monster if monster.name == earlier.name else earlier
