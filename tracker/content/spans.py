"""The marks within a line of Markdown: bold, italics, links, and the plugins' dice."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore, text_join
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from msgspec import Struct

from tracker.notation.patterns import pattern
from tracker.notation.text import tidy

WIKI_LINK = pattern(r"!?\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
_PLUGIN = pattern(r"(dice(?:-mod|[-+])?|encounter) ?: ?(.*)", re.IGNORECASE)
# Words with none of these marks, but for plain bold, need no parser.
_MARK = pattern(r"[*_`\[<&\\\0]")
_PLAIN_BOLD = pattern(
    r"(?<![^ ])\*\*([^\W_][^*]*)(?<=[^\s])\*\*(?:(?![^ ])|(?<=[^\W_]\*\*)(?=[.,:;]))"
)
_TAG = pattern(r"</?(?:br|p|div|li)\b", re.IGNORECASE)


class Span(Struct, frozen=True):
    text: str
    bold: bool = False
    italic: bool = False
    link: str = ""  # The name of the note or heading that it points at.


@cache
def parser() -> MarkdownIt:
    # Notes indent freely, and wrap tables in <div>, without meaning code or raw HTML.
    made = MarkdownIt("commonmark").enable("table").disable(["code", "html_block"])
    made.core.ruler.disable(["inline", "text_join"])  # Left to `spans_of`.
    made.inline.ruler.before("link", "wiki_link", _wiki_link)
    made.inline.ruler.before("emphasis", "times", _times)
    return made


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = WIKI_LINK.match(state.src, state.pos, state.posMax)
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


def spans_of(source: str, references: dict[str, Any]) -> Iterator[Span]:
    """A line break is a span of its own. `references` are those of the whole note."""
    parts = _PLAIN_BOLD.split(source) if "**" in source else [source]
    if "\n" not in source and not any(map(_MARK.search, parts)):
        yield from (Span(part, bold=bool(at % 2)) for at, part in enumerate(parts) if part)
        return
    bold = italic = 0
    link = ""
    for token in _inline_tokens(source, references):
        match token.type:
            case "text" if token.content:
                yield Span(token.content, bold > 0, italic > 0, link)
            case "strong_open" | "strong_close":
                bold += token.nesting
            case "em_open" | "em_close":
                italic += token.nesting
            case "link_open":
                link = re.sub("[-_]", " ", _note_name(unquote(str(token.attrs["href"]))))
            case "link_close":
                link = ""
            case "softbreak" | "hardbreak":
                yield Span("\n")
            case "html_inline" if _TAG.match(token.content):
                yield Span(" ")
            case "wiki_link":
                yield Span(token.content, bold > 0, italic > 0, _note_name(token.info))
            case "code_inline":
                yield from _code(token.content, bold > 0, italic > 0)


def _inline_tokens(source: str, references: dict[str, Any]) -> list[Token]:
    """With an escaped character joined to the words round it."""
    inline = Token("inline", "", 0)
    inline.children = parser().inline.parse(source, parser(), references, [])
    text_join(StateCore(source, parser(), references, [inline]))
    return inline.children


def _code(code: str, bold: bool, italic: bool) -> Iterator[Span]:
    """`dice: 2d4|avg` and `encounter: 2: Goblin` are what two plugins roll."""
    plugin = _PLUGIN.fullmatch(code)
    if not plugin:
        yield Span(code, bold, italic)
    elif plugin[1].lower() == "encounter" or "[" in plugin[2]:
        yield from spans_of(re.sub(r"(?<=[0-9]): ?", " ", plugin[2]), {})
    else:
        yield Span(re.split(r"\\?\|", plugin[2])[0].strip(), bold, italic)
