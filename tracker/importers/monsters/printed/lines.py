"""A note as a plain run of lines, whichever marks its stat blocks were dressed in."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.markdown import Block, Text, read_blocks
from tracker.errors import TrackerError
from tracker.importers.reading.record import check_depth, plain_dashes
from tracker.notation.text import tidy

MAX_LINE = 20_000

# Homebrewery's boxes and breaks, and the options of an admonition.
_DRESSING = re.compile(
    r"\{\{[^ {}]*(?:\}\})?|\\(?:page|column)\w*|:+|\{:.*\}|(?:collapse|icon|color):.*"
)
_TEXT_FENCES = re.compile(r"ad-|homebrewery|(?:markdown|md|te?xt|plain)?$")
# Dice that a PDF broke at their sign, which Markdown would take for a list.
_BROKEN_DICE = re.compile(r"(?<=[0-9]) ?\n(?=[+−–-] ?[0-9]+\))|(?<=[0-9] [+−–-]) ?\n(?=[0-9]+\))")
_RUN_ON = re.compile(
    r" - (?=(?:Tiny|Small|Medium|Large|Huge|Gargantuan) \w+[ ,]|CR [0-9])"
    r"|(?:(?<=^Traits:)|(?<=^Actions:)|(?<=^Bonus Actions:)|(?<=^Reactions:)) "
    r"|(?<=[a-z)]\.) (?=[A-Z][\w' ]{1,30}\. (?:Melee|Ranged) )"
)
# What a PDF's type leaves in copied text.
_PRINT = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": ""})
_SMALL_CAPITALS = re.compile(r"\b(?:S tr|D ex|C on|I nt|W is|C ha)(?= [0-9])", re.IGNORECASE)
_CELL_END = re.compile("</t[dh]>", re.IGNORECASE)
_SPACED_LINK = re.compile(r"(?<!!)\[([^\[\]\n]*)\]\([^() \n]* [^()\n]*\)")
_RULE = re.compile(r"(?m)^([> ]*)-{3,} *$")  # Under a line, it would make a heading of it.
_ROLLER = re.compile(r"`dice: ?[^`|\n]*\|[^`\n]*?text\(([^`()\n]*)\)[^`\n]*`")


class Line(Struct, frozen=True):
    number: int
    text: str
    lead: str = ""  # The bold or italic words with which it starts.
    level: int = 0  # If it is a heading.
    opens: bool = True  # It is the first of a paragraph.
    is_item: bool = False


END = Line(0, "")  # Of a quote or a box, and so of any stat block in it.


def blocks_of(text: str) -> tuple[Block, ...]:
    if any(len(line) > MAX_LINE for line in text.split("\n")):
        raise TrackerError(f"it has a line of over {MAX_LINE:,} characters, the limit.")
    text = _with_box_ends(re.sub(r"!\[\[[^\[\]\n]*\]\]", "", text))
    text = _CELL_END.sub(" ", _ROLLER.sub(r"\1", _SPACED_LINK.sub(r"\1", text)))
    return read_blocks(_RULE.sub(r"\1___", _BROKEN_DICE.sub(" ", text)))


def _with_box_ends(text: str) -> str:
    """Homebrewery's monster ends at its own braces. An empty quote stands in for them."""
    lines, boxes = text.split("\n"), []
    for at, line in enumerate(map(str.strip, lines)):
        if line.startswith("{{") and "}}" not in line:
            boxes.append(line)
        elif line == "}}" and boxes and "monster" in boxes.pop():
            lines[at] = ">"
    return "\n".join(lines)


def lines_of(blocks: Iterable[Block], offset: int = 0, depth: int = 0) -> Iterator[Line]:
    check_depth(depth)
    for block in blocks:
        if block.kind == "table":
            yield from (Line(block.line + offset, _plain(text)) for text in _rows(block))
        elif block.kind == "code" and _TEXT_FENCES.match(block.label):
            inside = blocks_of(re.sub(r"(?m)\Atitle: *(.*)", r"# \1", block.source))
            yield from lines_of(inside, offset + block.line, depth + 1)
        for at, text in enumerate(block.lines):
            # A rule under a paragraph makes a heading of it, which it was not meant to be.
            level = block.level if len(block.lines) == 1 else 0
            if line := _line(text, offset, level or 6 * bool(block.label), not at):
                yield from _apart(line)
        inner = lines_of(block.children, offset, depth + (block.kind == "quote"))
        if block.kind == "item" and (one := next(inner, None)):
            yield Line(one.number, one.text, one.lead, one.level, True, True)
        yield from inner
        if block.kind in ("quote", "code"):
            yield END


def _apart(line: Line) -> list[Line]:
    """Notes put on one line what a book puts on several, such as a name, a size and a CR."""
    parts = _RUN_ON.split(line.text)
    return [replace(line, text=parts[0]), *(Line(line.number, part) for part in parts[1:])]


def _plain(text: str) -> str:
    text = _SMALL_CAPITALS.sub(lambda word: word[0].replace(" ", ""), text.translate(_PRINT))
    text = text.replace("**", "").replace(" · ", " | ")
    return re.sub(
        r"--(?=[0-9])", "-", plain_dashes(tidy(text.replace("::", " ").replace("⏤", "-")))
    )


def _line(text: Text, offset: int, level: int, opens: bool) -> Line | None:
    words = _plain(str(text)).removeprefix("• ")
    if not words or _DRESSING.fullmatch(words) or words == "}}":
        return None
    marked = list(takewhile(lambda span: span.bold or span.italic, text.spans))
    bold = list(takewhile(lambda span: span.bold, marked))
    lead = _plain("".join(span.text for span in bold or marked[:1]))
    return Line(text.line + offset, words, lead, level, opens)


def _rows(table: Block) -> list[str]:
    """One row under headings is a line for each heading."""
    rows = [[str(cell) for cell in row] for row in table.rows]
    if len(rows) == 2 and all(cell and not re.search("[0-9]", cell) for cell in rows[0]):
        rows = [list(pair) for pair in zip(*rows, strict=False)]
    return [text for row in rows if (text := " ".join(row).strip())]


def joined(before: str, after: str) -> str:
    """Two lines of one paragraph, with a word that was broken between them made whole."""
    if re.search("[a-z]-$", before[-2:]) and after[:1].islower():
        return before[:-1] + after
    return f"{before} {after}".strip()


class Labels:
    """The words that begin each field of a stat block, as a pattern for each."""

    def __init__(self, patterns: dict[str, str], after: str) -> None:
        self._keys = list(patterns)
        names = "|".join(f"({pattern})" for pattern in patterns.values())
        self._label = re.compile(rf"(?:^|{after})(?:{names})(?![a-z'’])[.:]? ?:? ?", re.IGNORECASE)

    def starts(self, text: str) -> bool:
        return bool(self._label.match(text))

    def split(self, text: str) -> list[tuple[str, str]]:
        """Each field and its value. What comes before the first has no name."""
        found, key, at = [], "", 0
        for label in self._label.finditer(text):
            if text.count("(", at, label.start()) <= text.count(")", at, label.start()):
                found.append((key, text[at : label.start()].strip(" ,;|")))
                key, at = self._keys[(label.lastindex or 1) - 1], label.end()
        found.append((key, text[at:].strip(" ,;|")))
        return [(key, value) for key, value in found if key or value]
