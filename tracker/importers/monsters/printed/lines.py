"""A note as a plain run of lines, whichever marks its stat blocks were dressed in.

A stat block is laid out by its lines, also where Markdown would join them or nest them, and much
of what is pasted is no Markdown at all. So only the marks within a line go to the parser.
"""

import re

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.monsters.printed.marks import words_and_lead
from tracker.notation.values import SIZES

MAX_LINE = 20_000
MAX_BRACKETS = 30_000  # The parser is slow to give up on each.

_COMMENT = re.compile(r"%%.*?%%|<!--(?:(?!<!--).)*?-->", re.DOTALL)
_EMBED = re.compile(r"!\[\[[^\[\]\n]*\]\]")
_SPACED_LINK = re.compile(r"\[(?<!!\[)([^\[\]\n]*)\]\([^() \n]* [^()\n]*\)")
_ROLLER = re.compile(r"`dice: ?[^`|\n]*\|[^`\n]*?text\(([^`()\n]*)\)[^`\n]*`")
_CELL_END = re.compile("</t[dh]>", re.IGNORECASE)
# Dice that a PDF broke at their sign, which would look like an item of a list.
_BROKEN_DICE = re.compile(r"\n(?=[+−–-] ?[0-9]+\))")

_FENCE = re.compile(r"(`{3,}(?!.*`)|~{3,}) ?(.*)")
_TEXT_FENCES = re.compile(r"ad-|homebrewery|(?:markdown|md|te?xt|plain)?$")
_RULE = re.compile(r"(?:[-_*] *){3,}+|=+")
_HEADING = re.compile(r"(#{1,6})(?: +|$)")
_CALLOUT = re.compile(r"\[![\w-]+[^\]]*\][-+]? ?")
_ITEM = re.compile(r"(?:[-*+]|([0-9]{1,9})[.)])(?:[ \t]+|$)")
_UNDER_HEADINGS = re.compile(r"(?=.*\|)(?=.*-)[-:| \t]+")
# Homebrewery's boxes and breaks, the options of an admonition, and a block's id.
_DRESSING = re.compile(
    r"\{\{[^ {}]*(?:\}\})?|\}\}|\\(?:page|column)\w*|:+|\{:.*\}|(?:collapse|icon|color):.*|\^[\w-]+"
)
_BOLD = re.compile(r"\*\*([^*]{1,80})\*\*")
# Old-school notes put the figures of several creatures in one paragraph.
_NEXT_CREATURE = re.compile(
    r"(?<=\))[,.;]? (?=[^()]{1,200}\((?:[^()]{1,20}, )?(?:AC|HD):? ?[0-9])"
    r"|(?<=[0-9)\]]\.) (?=[^.:()]{1,40}: (?:AC|HD):? ?[0-9])"
)
_RUN_ON = re.compile(
    rf" (?:[-|] (?=(?:{'|'.join(map(str.title, SIZES))}) \w+[ ,]|CR:? [0-9])"
    r"|(?<=^Traits: )|(?<=^Actions: )|(?<=^Bonus Actions: )|(?<=^Reactions: )"
    r"|(?<=[a-z)]\. )(?=[A-Z][\w' ]{1,30}\. (?:Melee|Ranged) ))"
)


class Line(Struct, frozen=True):
    number: int
    text: str
    lead: str = ""  # The bold or italic words with which it starts.
    level: int = 0  # If it is a heading.
    opens: bool = True  # It is the first of a paragraph.
    is_item: bool = False
    bold: tuple[str, ...] = ()  # Each run of words in bold.


END = Line(0, "")  # Of a quote or a box, and so of any stat block in it.


def lines_of(text: str) -> list[Line]:
    if len(text) > MAX_LINE and max(map(len, text.split("\n"))) > MAX_LINE:
        raise TrackerError(f"it has a line of over {MAX_LINE:,} characters, the limit.")
    if text.count("[") > MAX_BRACKETS:
        raise TrackerError(f"it has more than {MAX_BRACKETS:,} square brackets, the limit.")
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    text = _ROLLER.sub(r"\1", _SPACED_LINK.sub(r"\1", _EMBED.sub("", text)))
    text = _BROKEN_DICE.sub(" ", _CELL_END.sub(" ", text))
    reader = _Reader()
    for number, written in enumerate([*text.split("\n"), ""], 1):
        reader.read(number, written)
    return reader.lines


def joined(before: str, after: str) -> str:
    """Two lines of one paragraph, with a word that was broken between them made whole."""
    if re.search("[a-z]-$", before[-2:]) and after[:1].islower():
        return before[:-1] + after
    return f"{before} {after}".strip()


class _Reader:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._opens = True  # The next words start a paragraph.
        self._quotes = 0
        self._fences: list[tuple[str, bool]] = []  # Each one's mark, and whether it holds text.
        self._boxes: list[str] = []  # Homebrewery's.
        self._table: list[Line] = []

    def read(self, number: int, written: str) -> None:
        source = written.lstrip("> \t")
        quotes = written.count(">", 0, len(written) - len(source))
        source = source.rstrip().removesuffix("\\")
        if self._table and "|" not in source:
            self._end_table()
        if source[:1] in ("`", "~") and (fence := _FENCE.fullmatch(source)):
            self._fence(fence[1], fence[2].strip())
        elif not self._fences or self._fences[-1][1]:
            self._quote(quotes, source)
            self._text(number, source)

    def _end(self) -> None:
        self.lines.append(END)
        self._opens = True

    def _fence(self, mark: str, label: str) -> None:
        self._opens = True
        if self._fences and not label and mark.startswith(self._fences[-1][0]):
            self._fences.pop()
            self._end()
        elif not self._fences or self._fences[-1][1]:
            self._fences.append((mark, bool(_TEXT_FENCES.match(label))))

    def _quote(self, quotes: int, source: str) -> None:
        if quotes > self._quotes:
            self._opens = True
        elif quotes < self._quotes:
            if source and not self._opens and not (_HEADING.match(source) or _ITEM.match(source)):
                return  # A paragraph goes on without the quote's mark.
            self._end()
        self._quotes = quotes

    def _text(self, number: int, source: str) -> None:
        if not source:
            self._opens = True
        elif _RULE.fullmatch(source):
            if source[0] == "=" and not self._opens and self.lines and self.lines[-1].opens:
                self.lines[-1] = replace(self.lines[-1], level=1)
            self._opens = True
        elif self._table:
            self._table.append(Line(number, words_and_lead(source)[0]))
        elif _UNDER_HEADINGS.fullmatch(source):
            if self.lines and self.lines[-1].number == number - 1:
                self._table.append(self.lines.pop())
        elif source.startswith("{{") and "}}" not in source:
            self._boxes.append(source)
            self._add(number, source)
        elif source == "}}":
            if self._boxes and "monster" in self._boxes.pop():
                self._end()
        else:
            self._marked(number, source)

    def _marked(self, number: int, source: str) -> None:
        if heading := _HEADING.match(source):
            self._add(number, source[heading.end() :].rstrip("# "), len(heading[1]))
        elif self._fences and self._opens and source.startswith("title:"):
            self._add(number, source.removeprefix("title:").strip(), level=1)
        elif self._quotes and (callout := _CALLOUT.match(source)):
            self._add(number, source[callout.end() :], level=6)
        elif (item := _ITEM.match(source)) and self._can_start_item(item[1]):
            self._add(number, source[item.end() :], is_item=True)
        else:
            self._add(number, source)

    def _can_start_item(self, count: str | None) -> bool:
        """A sentence that was broken before "12. " goes on."""
        return self._opens or count in (None, "1") or bool(self.lines and self.lines[-1].is_item)

    def _add(self, number: int, source: str, level: int = 0, is_item: bool = False) -> None:
        words, lead = words_and_lead(source)
        words = words.removeprefix("• ")
        opens = self._opens or is_item or bool(level)
        self._opens = opens
        if words and not _DRESSING.fullmatch(words):
            self._opens = bool(level)
            # Notes put on one line what a book puts on several, such as a name, a size and a CR.
            bold = tuple(_BOLD.findall(source))
            first, *others = [words] if "|" in words[:1] else _parts(words)
            self.lines.append(Line(number, first, lead, level, opens, is_item, bold))
            self.lines += [Line(number, part, bold=bold) for part in others]

    def _end_table(self) -> None:
        """One row under headings is a line for each heading."""
        rows = [list(map(str.strip, _inside(row.text).split("|"))) for row in self._table]
        if len(rows) == 2 and all(cell and not re.search("[0-9]", cell) for cell in rows[0]):
            rows = [list(pair) for pair in zip(*rows, strict=False)]
        texts = (" ".join(filter(None, row)) for row in rows)
        self.lines += [Line(self._table[0].number, text) for text in texts if text]
        self._table, self._opens = [], True


def _parts(words: str) -> list[str]:
    if len(words) < 2_000 and words.count("AC") > 1 and words.count("HD") > 1:
        return _NEXT_CREATURE.split(words)
    return _RUN_ON.split(words)


def _inside(row: str) -> str:
    return row.removeprefix("|").removesuffix("|")
