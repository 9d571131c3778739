"""A room's Markdown as passages: what is to be read aloud, and what is the GM's alone."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.markdown import Block, Text, read_blocks
from tracker.content.spans import Span
from tracker.notation.patterns import pattern
from tracker.notation.text import tidy

# A quote or callout that calls itself one of these is not for the players.
_FOR_THE_GM = pattern(
    r"\b(?:[gd]m(?:'?s|[-_]?only|[-_]?notes?)?|referee|secrets?|hidden|spoilers?|private|whisper"
    r"|warning|danger|caution|tips?|hints?|todo|check|traps?|hazards?|treasure|loot|rewards?"
    r"|tactics|developments?|encounters?|combat|monsters?|creatures?|npcs?|stat ?blocks?|infobox"
    r"|background|lore|rules?|sidebar|solution|answer|ambiance|roleplay\w*|scaling|variant)\b",
    re.IGNORECASE,
)
# Obsidian's kinds of callout that explain or advise.
_EXPLAINS = pattern(r"tldr|abstract|summary|important|attention|question|help|faq|example")
_RULES_TALK = pattern(
    r"\b(?:DC|AC|HD|HP|CR)[: ]*[0-9]|\b(?:Armou?r Class|Hit Points|N?PCs?)\b"
    r"|\b(?i:(?:the|your|with) players|(?:if|once|unless) (?:the|a|any) (?:characters?|party))\b"
)
_DESCRIBES = pattern(
    r"\b(?:aloud|box(?:ed)?|descri\w+|flavou?r|narrat\w+|sights?|sounds?|smells?|you"
    r"|inscription)\b",
    re.IGNORECASE,
)
_ASIDE = pattern(r"[(\[]([\w' -]{2,30}):")  # As in "(GM: the floor is false.)"
_SPOILER = pattern(r"\|\|.+\|\|")
_SAYS_ALOUD = pattern(r"\W*(?:read[- ]?aloud(?: text)?|boxed? text)\b\W*", re.IGNORECASE)
_ENDS_A_SENTENCE = pattern(r"[.!?…][\"'”’)]*$")
_LEAD_IN = pattern(r"\W*([\w' -]{2,30}?) ?(?:\([^()]*\))?:")


class Passage(Struct, frozen=True, dict=True):
    kind: Literal["text", "aloud", "heading", "item", "row", "code"]
    line: int
    spans: tuple[Span, ...]
    depth: int = 0  # In lists; or a heading's level.
    label: str = ""  # An item's number, a fence's language, or a callout's line.
    quote: int = 0  # Which of the room's texts to read aloud it belongs to, from 1.

    def __str__(self) -> str:
        return self._words

    @cached_property
    def _words(self) -> str:
        return tidy("".join(span.text for span in self.spans))

    @cached_property
    def lead_in(self) -> str:
        """The words in bold or italics that it opens with, or else those before an early colon."""
        first = next((span for span in self.spans if re.search(r"\w", span.text)), None)
        if first and (self.kind == "heading" or first.bold or first.italic):
            return first.text
        found = _LEAD_IN.match(str(self))
        return found[1] if found else ""


@lru_cache(maxsize=64)
def passages_in(markdown: str) -> tuple[Passage, ...]:
    return tuple(passages_of(read_blocks(markdown)))


def texts_to_read(passages: Iterable[Passage]) -> list[str]:
    """Each with a line for each paragraph."""
    texts: dict[int, list[str]] = {}
    for passage in passages:
        if passage.quote:
            texts.setdefault(passage.quote, []).append(str(passage))
    return ["\n".join(paragraphs) for paragraphs in texts.values()]


def passages_of(blocks: Iterable[Block]) -> Iterator[Passage]:
    """Plain quotes with nothing between them are one text. Each callout is its own."""
    count, last = 0, None
    for passage in filter(str, _flattened(blocks, 0)):
        is_aloud = passage.kind == "aloud"
        if is_aloud and not (last and (last.kind, last.label) == ("aloud", passage.label)):
            count += 1
        last = passage
        yield replace(passage, quote=count) if is_aloud else passage


def _flattened(blocks: Iterable[Block], depth: int) -> Iterator[Passage]:
    for block in blocks:
        match block.kind:
            case "heading":
                yield Passage("heading", block.line, _joined(block.lines), block.level)
            case "paragraph":
                for lines in _paragraphs(block.lines):
                    yield Passage("text", lines[0].line, _joined(lines), depth)
            case "list":
                for item in block.children:
                    yield from _item(item, depth + 1)
            case "quote":
                quote, *below = _apart_from_prose_below(block)
                yield from _quote(quote, depth)
                yield from _flattened(below, depth)
            case "table":
                for cells in filter(None, block.rows):
                    yield Passage("row", cells[0].line, _joined(cells, " · "), depth)
            case "code":
                for line, text in enumerate(block.source.splitlines(), block.line + 1):
                    yield Passage("code", line, (Span(text),), depth, block.label)


def _item(item: Block, depth: int) -> Iterator[Passage]:
    for at, passage in enumerate(_flattened(item.children, depth)):
        is_its_start = not at and passage.kind == "text"
        yield replace(passage, kind="item", label=item.label) if is_its_start else passage


def _apart_from_prose_below(quote: Block) -> tuple[Block, ...]:
    """Markdown takes a line with no ">" into the quote above. Only a wrapped sentence belongs."""
    for number, child in enumerate(quote.children if quote.unmarked else ()):
        for at, (above, text) in enumerate(pairwise(child.lines), 1):
            if text.line in quote.unmarked and _ENDS_A_SENTENCE.search(str(above)):
                inside = (*quote.children[:number], replace(child, lines=child.lines[:at]))
                prose = Block("paragraph", text.line, child.lines[at:])
                return replace(quote, children=inside), prose, *quote.children[number + 1 :]
    return (quote,)


def _quote(block: Block, depth: int) -> Iterator[Passage]:
    """From the first sign that it speaks to the GM, the rest of it is the GM's."""
    is_aloud = not _is_titled_for_the_gm(block)
    if not is_aloud:
        title = str(block) or block.label
        lead_in = Span(f"{title[0].upper()}{title[1:]}:", bold=True)
        yield Passage("text", block.line, (lead_in,), depth)
    for passage in _flattened(block.children, depth):
        words = str(passage)
        if passage.kind == "code" or _is_labelled(passage) or _has_words_for_the_gm(words):
            is_aloud = False
        if not is_aloud:
            yield replace(passage, kind="text") if passage.kind == "aloud" else passage
        elif passage.kind == "text" and _is_hidden_inside(block, passage):
            yield passage
        else:
            label = _SAYS_ALOUD.match(words)
            spans = (Span(words[label.end() :]),) if label else passage.spans
            callout = str(block.line) if block.label else ""
            yield Passage("aloud", passage.line, spans, depth, label=callout)


def _is_titled_for_the_gm(callout: Block) -> bool:
    title = str(callout)
    if _EXPLAINS.fullmatch(callout.label) and not _DESCRIBES.search(title):
        return True
    return bool(_FOR_THE_GM.search(f"{callout.label} {title}"))


def _is_labelled(passage: Passage) -> bool:
    """Whether it opens as a note to the GM does. GMs' labels are too many to list."""
    words, lead = str(passage), passage.lead_in.strip()
    if passage.kind == "heading":  # Of a sidebar.
        return bool(_FOR_THE_GM.search(words)) or not _DESCRIBES.search(words)
    if not lead or len(lead.split()) > 4 or (lead == words and len(words) >= 30):
        return False
    if _FOR_THE_GM.search(lead) or lead.startswith("Note"):
        return True
    mark = next(span for span in passage.spans if re.search(r"\w", span.text))
    rest = words.partition(lead.rstrip(".:"))[2]
    is_a_label = mark.bold and (rest.startswith(":") or (mark.italic and rest.startswith(". ")))
    is_speech = rest.lstrip(":. ").startswith(('"', "“", "'", "‘"))
    return is_a_label and not is_speech and not _DESCRIBES.search(lead)


def _has_words_for_the_gm(words: str) -> bool:
    has_aside = any(map(_FOR_THE_GM.search, _ASIDE.findall(words)))
    return has_aside or bool(_RULES_TALK.search(words) or _SPOILER.search(words))


def _is_hidden_inside(quote: Block, passage: Passage) -> bool:
    """Whether it is the GM's part of another quote within this one."""
    before = [child for child in quote.children if child.line <= passage.line]
    return bool(before) and before[-1].kind == "quote"


def _paragraphs(lines: Iterable[Text]) -> list[list[Text]]:
    """Notes often put "**Trap:** …" on the line below, with no blank line between."""
    found: list[list[Text]] = []
    for text in lines:
        first = text.spans[0] if text.spans else Span("")
        is_marked = (first.bold or first.italic) and re.search(r"[.:]$", first.text.rstrip())
        if not found or _LEAD_IN.match(str(text)) or (is_marked and len(first.text) < 40):
            found.append([])
        found[-1].append(text)
    return found


def _joined(texts: Iterable[Text], between: str = " ") -> tuple[Span, ...]:
    return tuple(span for text in texts for span in (Span(between), *text.spans))[1:]
