"""The random tables in a Markdown note: its tables and lists that are rolled on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.markdown import Block, Text, read_text_line, walk
from tracker.content.monsters.catalog import Catalog
from tracker.content.spans import Span
from tracker.content.worlds import table_sheets, vocabulary
from tracker.content.worlds.mentions import CreatureFinder, marks_of
from tracker.content.worlds.table_lines import DICE, ROLL, RawRow, RawTable, read_lines
from tracker.content.worlds.table_rows import OF_CREATURES, OF_WORDS
from tracker.content.worlds.tables import Tables, pointing_at
from tracker.errors import TrackerError
from tracker.model.world import Row, Table
from tracker.notation.patterns import pattern
from tracker.notation.text import listed, quoted, tidy

_ROLLED_LINE = pattern(rf"{ROLL}[.:)]? \S")
_BLANK_ROW = pattern(rf"({ROLL}) ?[-–—.:)]?")
_RANGED_LINE = pattern(r"[0-9]+(?: ?[-–—] ?[0-9]+[.:)]?|[.:)]) \S")
_NAMES_DICE = pattern(DICE, re.IGNORECASE)
_ASKS_FOR_A_ROLL = pattern(rf"\broll:? (?:an? )?{DICE}|\({DICE}\)|^{DICE}", re.IGNORECASE)
# "Roll 1d6 every turn" is the die of the check, and not of the table.
_IS_A_CHECK = pattern(r"\b(?:every|each|per|chance|on an? [0-9])", re.IGNORECASE)
_AROUND_A_NAME = pattern(rf"\([^()]*{DICE}[^()]*\)|(?:roll )?{DICE}|[\"#]", re.IGNORECASE)
_CALL = pattern(r"roll (?:again |once )?on (?:the )?(.+?)(?: table)?\.?", re.IGNORECASE)
# A title that runs on into its check.
_OF_WANDERERS = pattern(
    r"wandering monsters|random encounters|encounters(?=\W.*\b(?:every|each|per)\b)", re.IGNORECASE
)
_LONGEST_CAPTION = 6  # In words.
_LONGEST_TITLE = 50
_MOST_TABLES = 500


class _Candidate(Struct):
    line: int
    heading: str
    above: list[str]  # The lines between the heading, or the last table, and this.
    caption: str = ""
    parent: str = ""  # The heading that its own stands under.
    rows: Sequence[Sequence[Text]] = ()  # Cells, or else:
    lines: list[tuple[str, Text]] = []  # Each with the roll that a list gave it.
    is_list: bool = False
    is_first: bool = True  # Under its heading, which then speaks of it.

    @property
    def title(self) -> str:
        """A caption such as "Then 1d4:" or "2d6 + CHA:" says only what to roll."""
        caption = _bare(self.caption)
        is_a_name = not caption.startswith("+") and not vocabulary.is_only_small_words(caption)
        return caption if is_a_name else _bare(self.heading)


def _bare(title: str) -> str:
    """Without its dice, and without pictures such as 🎲, which a GM could not type."""
    words = tidy(_AROUND_A_NAME.sub("", title)).split()
    typed = (word for word in words if word.isascii() or re.search(r"[\w–—]", word))
    return " ".join(typed).strip(" :.=-–—")


def _names(rolled: Sequence[_Candidate], file_name: str) -> Iterator[str]:
    """Tables with one title are told apart by the headings above, where those differ."""
    parents = defaultdict(set)
    for one in rolled:
        parents[one.title.lower()].add(one.parent)
    for one in rolled:
        is_shared = len(parents[one.title.lower()]) > 1
        title = _bare(f"{one.parent} {one.title}") if is_shared else one.title
        title = shorten(title, _LONGEST_TITLE, placeholder="")
        yield file_name if file_name and len(rolled) == 1 else title or file_name or "table"


def read_note_tables(blocks: Sequence[Block], name: str, catalog: Catalog) -> Tables:
    """Every table that can be read, and a report of the rest.

    A lone table takes `name`, if there is one. Others are named after their headings.
    """
    read, finder = Tables(), CreatureFinder(catalog)
    found = list(_candidates(blocks))
    rolled = [one for one in found if _is_rolled_on(one, name if len(found) == 1 else "")]
    if len(rolled) > _MOST_TABLES:
        raise TrackerError(f"{quoted(name)} has more than {_MOST_TABLES} tables, the limit.")
    for one, own in zip(rolled, _names(rolled, name), strict=True):
        try:
            with pointing_at(f"Table {quoted(own)}, line {one.line}"):
                for raw in _raw_tables(one):
                    read.add(own, raw, finder, about=one.caption or one.heading)
        except TrackerError as error:
            read.faults.append(str(error))
    _join_calls(read.tables)
    taken = {one.line for one in rolled}
    others = [one for one in found if one.line not in taken]
    if lines := [str(one.line) for one in others if one.rows]:
        read.doubts.append(f"Passed over, with no column of rolls: line {listed(lines)}.")
    if lines := [str(one.line) for one in others if len(one.lines) > 1 and not one.is_list]:
        read.doubts.append(f"Passed over, with no dice in its title: line {listed(lines)}.")
    return read


def _join_calls(tables: dict[str, Table]) -> None:
    """Have "roll on the Beasts table" do so. Only later tables are called, so none can loop."""
    later = set(tables)

    def joined(row: Row) -> Row:
        called = _CALL.fullmatch(row.text)
        key = called[1].lower() if called else ""
        return replace(row, bands=(), remark="", table=key) if key in later else row

    for key, table in tables.items():
        later.remove(key)
        tables[key] = replace(table, rows=tuple(map(joined, table.rows)))


def _candidates(blocks: Iterable[Block], heading: str = "") -> Iterator[_Candidate]:
    above: list[Text] = []
    trail: list[Block] = []
    begun: list[int] = []
    run: _Candidate | None = None  # Rows typed as lines may be parsed as several blocks.

    def begin(line: int) -> _Candidate:
        caption = next((str(text) for text in above[::-1][:2] if _is_a_caption(text)), "")
        opening = _OF_WANDERERS.match(str(above[-1])) if above else None
        caption = caption or (opening[0] if opening else "")
        parent = str(trail[-2]) if len(trail) > 1 else ""
        nearest = [str(text) for text in above[-2:]]
        made = _Candidate(line, heading, nearest, caption, parent, is_first=not begun)
        begun.append(line)
        above.clear()
        return made

    for block in blocks:
        lead, lines = _split_off_rows(block)
        is_list = block.kind == "list"
        if run and (lead or not lines or (is_list and run.is_list)):
            yield run
            run = None
        above += lead
        if lines:
            run = run or begin(lines[0][1].line)
            run.lines += lines
            run.is_list = is_list
        if block.kind == "heading":
            heading = str(block)
            begun.clear()
            trail[:] = [*(one for one in trail if one.level < block.level), block]
            above.clear()
        elif block.kind == "table":
            table = begin(block.line)
            table.rows = block.rows
            yield table
        elif block.kind == "quote":
            yield from _candidates(block.children, str(block) or heading)
        elif is_list:
            inner = [one for one in walk(block.children) if one.kind == "table"]
            yield from _candidates(inner, heading)
    if run:
        yield run


def _is_a_caption(text: Text) -> bool:
    words = str(text)
    is_bold = all(span.bold for span in text.spans if span.text.strip(" :"))
    is_short = 0 < len(_bare(words).split()) <= _LONGEST_CAPTION
    is_set_apart = is_bold or words.endswith(":") or words.startswith("=== ")  # MkDocs' tabs.
    return is_short and is_set_apart and not words.lower().startswith("roll")


def _split_off_rows(block: Block) -> tuple[Sequence[Text], list[tuple[str, Text]]]:
    """The block's prose, and the lines after that which could be rows."""
    if block.kind == "list":
        numbers = [item.label for item in block.children]
        if numbers[0] and len(set(numbers)) == 1:  # Markdown counts on from "1. 1. 1."
            numbers = [str(int(numbers[0]) + at) for at in range(len(numbers))]
        pairs = zip(numbers, block.children, strict=True)
        return (), [row for number, item in pairs for row in _item_rows(number, item)]
    lines = block.lines if block.kind == "paragraph" else ()
    if block.kind == "code" and block.label in ("", "text", "txt"):
        numbered = enumerate(block.source.splitlines(), block.line + 1)
        lines = tuple(read_text_line(line, number) for number, line in numbered if line.strip())
    first = next((at for at, text in enumerate(lines) if _ROLLED_LINE.match(str(text))), len(lines))
    return lines[:first], [("", text) for text in lines[first:]]


def _item_rows(number: str, item: Block) -> list[tuple[str, Text]]:
    """All that an item holds is one row, but for a line that starts with a roll of its own."""
    rows = [(number, Text(item.line, ()))]
    own = item.children[0].lines if item.children else ()
    for text in (text for block in walk(item.children) for text in block.lines):
        number, so_far = rows[-1]
        if so_far.spans and text in own and _RANGED_LINE.match(str(text)):
            rows.append(("", text))
        else:
            joint = Span(" " if text in own else " -- ")
            spans = (*so_far.spans, joint, *text.spans) if so_far.spans else text.spans
            rows[-1] = number, Text(so_far.line, spans)
    return rows


def _is_rolled_on(one: _Candidate, file_name: str) -> bool:
    if one.rows:
        return table_sheets.is_rolled_on(_sheet(one), alone=bool(file_name))
    if len(one.lines) < 2:
        return False
    title = one.caption or (one.heading if one.is_first else "")
    if _NAMES_DICE.search(title) or any(map(_ASKS_FOR_A_ROLL.search, one.above)):
        return True
    if all(_ROLLED_LINE.match(_row_text(*line)) for line in one.lines):
        ranged = any(re.match("[0-9]+[-–][0-9]+[.:)]? ", str(text)) for _, text in one.lines)
        about = f"{title} {file_name}"
        is_under_encounters = not one.above and OF_CREATURES.search(one.parent)
        return ranged or bool(
            OF_CREATURES.search(about) or OF_WORDS.search(about) or is_under_encounters
        )
    return bool(re.search(r"(?i)\b(?:random|wandering|rumou?rs)\b", title))


def _row_text(roll: str, text: Text) -> str:
    """A roll with no words yet brings nothing, as an empty cell does."""
    words = f"{roll}: {text}".strip() if roll else str(text)
    blank = _BLANK_ROW.fullmatch(words)
    return f"{blank[1]}: Nothing" if blank else words


def _sheet(one: _Candidate) -> table_sheets.Sheet:
    rows = ((cells[0].line, [*map(str, cells)]) for cells in one.rows if cells)
    return [(line, cells) for line, cells in rows if any(cells)]


def _raw_tables(one: _Candidate) -> Iterator[RawTable]:
    sentences = [sentence for line in one.above for sentence in line.split(". ")]
    asked = [
        found[0]
        for sentence in sentences
        if not _IS_A_CHECK.search(sentence)
        for found in _ASKS_FOR_A_ROLL.finditer(sentence)
    ]
    titles = [RawRow("", f"# {title}") for title in (one.heading, one.caption, *asked)]
    if one.rows:
        raws = table_sheets.raw_tables(_sheet(one))
        by_line = {cells[0].line: cells for cells in one.rows if cells}
    else:
        lines = [(text.line, _row_text(roll, text)) for roll, text in one.lines]
        raws = [read_lines(lines, any(_NAMES_DICE.search(title.text) for title in titles))]
        by_line = {text.line: [text] for _, text in one.lines}

    def marked(entry: RawRow) -> RawRow:
        # A line's other cells may belong to another table.
        own = (text for text in by_line[entry.line] if not one.rows or str(text) in entry.text)
        return replace(entry, marks=marks_of(own))

    for raw in raws:
        yield replace(raw, entries=[*map(marked, raw.entries)], titles=[*titles, *raw.titles])
