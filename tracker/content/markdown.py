"""A Markdown note as blocks with line numbers, in the dialect that Obsidian and its plugins use."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, Literal

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token
from msgspec import Struct
from msgspec.structs import replace

from tracker.content.spans import WIKI_LINK, Span, parser, spans_of
from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.notation.text import tidy

MAX_BRACKETS = 30_000

_FRONT_MATTER = pattern(r"---[ \t]*\n((?:[\w-][\w -]*:.*\n)(?:.*\n)*?)(?:---|\.\.\.)[ \t]*\n")
_CALLOUT = pattern(r"\[!([\w-]+)[^\]]*\][-+]? ?")
# Comments, and the ids by which Obsidian links to a block.
_UNSEEN = pattern(r"%%.*?%%|<!--(?:(?!<!--).)*?-->|(?<!\S)\^[\w-]+$", re.DOTALL | re.MULTILINE)


class Text(Struct, frozen=True):
    """One line or cell. `dice: 2d4` reads as 2d4, and a link as the words that it shows."""

    line: int
    spans: tuple[Span, ...]

    def __str__(self) -> str:
        return tidy("".join(span.text for span in self.spans))


class Block(Struct, frozen=True):
    kind: Literal["front matter", "heading", "paragraph", "list", "item", "quote", "table", "code"]
    line: int
    lines: tuple[Text, ...] = ()  # Of a heading or paragraph, or a callout's title.
    children: tuple["Block", ...] = ()  # Of a list, item or quote.
    rows: tuple[tuple[Text, ...], ...] = ()  # Of a table, headings first.
    level: int = 0  # Of a heading.
    label: str = ""  # A fence's language, a callout's kind, or an item's number.
    source: str = ""  # Of code or front matter.
    unmarked: frozenset[int] = frozenset()  # A quote's lines that have no ">".

    def __str__(self) -> str:
        return " ".join(map(str, self.lines))


def read_blocks(note: str) -> tuple[Block, ...]:
    note = re.sub(r"\r\n?", "\n", note.removeprefix("\ufeff")) + "\n"
    front: tuple[Block, ...] = ()
    if found := _FRONT_MATTER.match(note):
        front = (Block("front matter", 1, source=found[1]),)
        note = _blank(found) + note[found.end() :]
    # The bar of [[Goblin|goblins]] would otherwise end a table's cell.
    note = WIKI_LINK.sub(lambda link: re.sub(r"\\?\|", r"\\|", link[0]), note)
    note = _UNSEEN.sub(_blank, note)
    if note.count("[") > MAX_BRACKETS:  # The parser is slow to give up on each.
        raise TrackerError(f"The note has more than {MAX_BRACKETS:,} square brackets, the limit.")
    return (*front, *_Reader(note).blocks())


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block in reading order, those inside others too."""
    for block in blocks:
        yield block
        yield from walk(block.children)


def read_text_line(source: str, line: int = 1) -> Text:
    """The marks within one line, as in a cell."""
    return Text(line, tuple(spans_of(source, {})))


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


class _Reader:
    """Turns the parser's flat run of tokens into blocks."""

    def __init__(self, note: str) -> None:
        self.source = note.split("\n")
        self.references: dict[str, Any] = {}  # For links such as [wolves][1].
        self.tokens = iter(parser().parse(note, self.references))

    def blocks(self) -> tuple[Block, ...]:
        """As far as the token that closes what they are in."""
        found: list[Block] = []
        for token in self.tokens:
            if token.nesting < 0:
                break
            found += self._opened_by(token, token.map[0] + 1 if token.map else 0)
        return tuple(found)

    def _opened_by(self, token: Token, line: int) -> Iterator[Block]:
        match token.type:
            case "heading_open":
                yield Block("heading", line, self._lines(line), level=int(token.tag[1]))
            case "paragraph_open":
                yield Block("paragraph", line, self._lines(line))
            case "bullet_list_open" | "ordered_list_open":
                yield Block("list", line, children=self.blocks())
            case "list_item_open":
                yield Block("item", line, children=self.blocks(), label=token.info)
            case "blockquote_open":
                yield replace(_quote(line, self.blocks()), unmarked=self._unmarked(token))
            case "table_open":
                yield from self._table(line)
            case "fence":
                yield Block("code", line, label=token.info.strip(), source=token.content)

    def _lines(self, first: int) -> tuple[Text, ...]:
        inline, _closing = next(self.tokens), next(self.tokens)
        lines: list[list[Span]] = [[]]
        for span in spans_of(inline.content, self.references):
            if span.text == "\n":
                lines.append([])
            else:
                lines[-1].append(span)
        return tuple(Text(line, tuple(spans)) for line, spans in enumerate(lines, first))

    def _unmarked(self, quote: Token) -> frozenset[int]:
        start, end = quote.map or (0, 0)
        below = enumerate(self.source[start + 1 : end], start + 2)
        return frozenset(line for line, text in below if not text.lstrip().startswith(">"))

    def _table(self, line: int) -> Iterator[Block]:
        """From the source, since the parser drops spare cells and takes in the prose just below."""
        rows: list[tuple[Text, ...]] = []
        below = []
        inside = takewhile(lambda token: token.type != "table_close", self.tokens)
        for at in (token.map[0] for token in inside if token.type == "tr_open" and token.map):
            written = self.source[at].lstrip("> \t").rstrip()
            if "|" in written:
                cells = escapedSplit(re.sub(r"^\||(?<!\\)\|$", "", written))
                rows.append(tuple(read_text_line(cell.strip(), at + 1) for cell in cells))
            else:
                below.append(read_text_line(written, at + 1))
        yield Block("table", line, rows=tuple(rows))
        yield from _paragraph(below)


def _paragraph(lines: Sequence[Text]) -> tuple[Block, ...]:
    return (Block("paragraph", lines[0].line, tuple(lines)),) if lines else ()


def _quote(line: int, inside: tuple[Block, ...]) -> Block:
    opening = inside[0].lines if inside and inside[0].kind == "paragraph" else ()
    callout = _CALLOUT.match(str(opening[0])) if opening else None
    if not callout:
        return Block("quote", line, children=inside)
    title = Text(line, (Span(str(opening[0])[callout.end() :]),))
    children = (*_paragraph(opening[1:]), *inside[1:])
    return Block("quote", line, (title,), children, label=callout[1].lower())
