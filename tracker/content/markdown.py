"""A Markdown note as blocks with line numbers, in the dialect that Obsidian and its plugins use."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from msgspec import Struct

from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.notation.text import tidy

MAX_BRACKETS = 30_000

_FRONT_MATTER = pattern(r"---[ \t]*\n((?:[\w-][\w -]*:.*\n)(?:.*\n)*?)(?:---|\.\.\.)[ \t]*\n")
_WIKI_LINK = pattern(r"!?\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
_CALLOUT = pattern(r"\[!([\w-]+)[^\]]*\][-+]? ?")
_PLUGIN = pattern(r"(dice(?:-mod|[-+])?|encounter) ?: ?(.*)", re.IGNORECASE)
# Comments, and the ids by which Obsidian links to a block.
_UNSEEN = pattern(r"%%.*?%%|<!--(?:(?!<!--).)*?-->|(?<!\S)\^[\w-]+$", re.DOTALL | re.MULTILINE)
_TAG = pattern(r"</?(?:br|p|div|li)\b", re.IGNORECASE)


class Span(Struct, frozen=True):
    text: str
    bold: bool = False
    italic: bool = False
    link: str = ""  # The name of the note or heading that it points at.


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

    def __str__(self) -> str:
        return " ".join(map(str, self.lines))


def read_blocks(note: str) -> tuple[Block, ...]:
    note = re.sub(r"\r\n?", "\n", note.removeprefix("\ufeff")) + "\n"
    front: tuple[Block, ...] = ()
    if found := _FRONT_MATTER.match(note):
        front = (Block("front matter", 1, source=found[1]),)
        note = _blank(found) + note[found.end() :]
    # The bar of [[Goblin|goblins]] would otherwise end a table's cell.
    note = _WIKI_LINK.sub(lambda link: re.sub(r"\\?\|", r"\\|", link[0]), note)
    note = _UNSEEN.sub(_blank, note)
    if note.count("[") > MAX_BRACKETS:  # The parser is slow to give up on each.
        raise TrackerError(f"The note has more than {MAX_BRACKETS:,} square brackets, the limit.")
    tree = SyntaxTreeNode(_parser().parse(note))
    return (*front, *_blocks(tree.children, note.split("\n")))


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block in reading order, those inside others too."""
    for block in blocks:
        yield block
        yield from walk(block.children)


def read_text_line(source: str, line: int = 1) -> Text:
    """The marks within one line, as in a cell."""
    (inline,) = SyntaxTreeNode(_parser().parseInline(source)).children
    return Text(line, tuple(_spans(inline)))


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


@cache
def _parser() -> MarkdownIt:
    # Notes indent freely, and wrap tables in <div>, without meaning code or raw HTML.
    parser = MarkdownIt("commonmark").enable("table").disable(["code", "html_block"])
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.before("emphasis", "times", _times)
    return parser


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.content, token.info = found[2] or _note_name(found[1]), found[1]
    state.pos = found.end()
    return True


def _times(state: StateInline, silent: bool) -> bool:
    """The stars of "2d6*10 and 1d4*5" are no italics."""
    if not re.fullmatch(r"[0-9)]\*[0-9]", state.src[max(0, state.pos - 1) : state.pos + 2]):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _note_name(target: str) -> str:
    path, _, heading = target.partition("#")
    name = heading if heading and not heading.startswith("^") else path.rpartition("/")[2]
    return tidy(re.sub(r"(?i)\.(?:md|html?)$", "", name) or heading.lstrip("^"))


def _blocks(nodes: Iterable[SyntaxTreeNode], source: list[str]) -> Iterator[Block]:
    for node in nodes:
        line = node.map[0] + 1 if node.map else 0
        match node.type:
            case "heading":
                yield Block("heading", line, _lines(node, line), level=int(node.tag[1]))
            case "paragraph":
                yield Block("paragraph", line, _lines(node, line))
            case "bullet_list" | "ordered_list":
                yield Block("list", line, children=tuple(_blocks(node.children, source)))
            case "list_item":
                inside = tuple(_blocks(node.children, source))
                yield Block("item", line, children=inside, label=node.info)
            case "blockquote":
                yield _quote(line, tuple(_blocks(node.children, source)))
            case "table":
                yield from _table(node, line, source)
            case "fence":
                yield Block("code", line, label=node.info.strip(), source=node.content)


def _quote(line: int, inside: tuple[Block, ...]) -> Block:
    opening = inside[0].lines if inside and inside[0].kind == "paragraph" else ()
    callout = _CALLOUT.match(str(opening[0])) if opening else None
    if not callout:
        return Block("quote", line, children=inside)
    title = Text(line, (Span(str(opening[0])[callout.end() :]),))
    rest = (Block("paragraph", opening[1].line, opening[1:]),) if opening[1:] else ()
    return Block("quote", line, (title,), (*rest, *inside[1:]), label=callout[1].lower())


def _table(node: SyntaxTreeNode, line: int, source: list[str]) -> Iterator[Block]:
    """From the source, since the parser drops spare cells and takes in the prose just below."""
    rows: list[tuple[Text, ...]] = []
    below = []
    for at in (row.map[0] for part in node.children for row in part.children if row.map):
        written = source[at].lstrip("> \t").rstrip()
        if "|" in written:
            cells = escapedSplit(re.sub(r"^\||(?<!\\)\|$", "", written))
            rows.append(tuple(read_text_line(cell.strip(), at + 1) for cell in cells))
        else:
            below.append(read_text_line(written, at + 1))
    yield Block("table", line, rows=tuple(rows))
    if below:
        yield Block("paragraph", below[0].line, tuple(below))


def _lines(node: SyntaxTreeNode, first: int) -> tuple[Text, ...]:
    lines: list[list[Span]] = [[]]
    for span in _spans(node):
        if span.text == "\n":
            lines.append([])
        else:
            lines[-1].append(span)
    return tuple(Text(line, tuple(spans)) for line, spans in enumerate(lines, first))


def _spans(
    node: SyntaxTreeNode, bold: bool = False, italic: bool = False, link: str = ""
) -> Iterator[Span]:
    match node.type:
        case "text" if node.content:
            yield Span(node.content, bold, italic, link)
        case "softbreak" | "hardbreak":
            yield Span("\n")
        case "html_inline" if _TAG.match(node.content):
            yield Span(" ")
        case "wiki_link":
            yield Span(node.content, bold, italic, _note_name(node.info))
        case "code_inline":
            yield from _code(node.content, bold, italic)
        case "link":
            link = re.sub("[-_]", " ", _note_name(unquote(str(node.attrs["href"]))))
    if node.type != "image":
        bold, italic = bold or node.type == "strong", italic or node.type == "em"
        for child in node.children:
            yield from _spans(child, bold, italic, link)


def _code(code: str, bold: bool, italic: bool) -> Iterator[Span]:
    """`dice: 2d4|avg` and `encounter: 2: Goblin` are what two plugins roll."""
    plugin = _PLUGIN.fullmatch(code)
    if not plugin:
        yield Span(code, bold, italic)
    elif plugin[1].lower() == "encounter" or "[" in plugin[2]:
        yield from read_text_line(re.sub(r"(?<=[0-9]): ?", " ", plugin[2])).spans
    else:
        yield Span(re.split(r"\\?\|", plugin[2])[0].strip(), bold, italic)
