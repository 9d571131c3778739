"""The treasure that follows a Treasure or Loot lead-in."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from tracker.content.passages import Passage
from tracker.content.worlds.tables import pointing_at
from tracker.importers.adventures.creatures import sentences
from tracker.model.adventure import Hoard
from tracker.notation.loot import Piece, pieces_of
from tracker.notation.text import fold, quoted

_LEAD_IN = re.compile(r"\W*(?:\w+ )?(?:treasures?|loot)(?: (?:&|and) \w+| found)?\W*", re.I)
_OPENING = re.compile(
    r"\W*(?:\w+ )??(?:treasures?|loot)(?: (?:&|and) \w+| found)?"
    r" ?(?:\([^()]*\))?(?:[.:]| [-–—]|$|(?=type [A-V]\b)) ?",
    re.IGNORECASE,
)
_TYPE = re.compile(r"\b(?:(?i:(?:treasure )?types?)|TT):? ([A-V](?:(?:, ?| ?\+ ?| and )[A-V])*)\b")
_HOLDS = re.compile(
    r"^.*?\b(?:holds?|holding|contain(?:s|ing)?|carr(?:y|ies)|wears?|wields?|hides?|conceals?"
    r"|reveals?|yields?|includes?|finds?|keeps?|has|have|lies?|sits?|rests?|is|are)\b:? ?"
    r"(?![^()]*\))|^[^:()]{1,40}: ",
    re.IGNORECASE,
)
_IS_A_THING = re.compile(r"(?i)(?:an?|[0-9]+|two|three|four|five|six|some|\+[0-9]) ")
_IS_PROSE = re.compile(r"(?i)\b(?:can|will|may|must|if)\b(?![^()]*\))")
_FOR_EACH = re.compile(r"(?i)\b(?:each|per|apiece)\b")
_COINS = re.compile(r"(?i)\b[0-9][0-9,d]* ?(?:[pgesc]p|(?:gold|silver|copper) pieces)\b")
_NOTHING = re.compile(r"(?i)(?:none|nothing|no|n/a)\b|\W*$")


def split_off_treasure(passages: Sequence[Passage]) -> tuple[list[Passage], list[Passage]]:
    """The passages that are treasure, and the rest."""
    treasure: list[Passage] = []
    others: list[Passage] = []
    opener: Passage | None = None
    for passage in passages:
        if _OPENING.match(str(passage)) or _LEAD_IN.fullmatch(passage.lead_in):
            opener = passage
        elif opener and not _goes_on(opener, treasure[-1], passage):
            opener = None
        (treasure if opener else others).append(passage)
    return treasure, others


def _goes_on(opener: Passage, last: Passage, passage: Passage) -> bool:
    if opener.kind == "heading":
        return passage.kind != "heading" or passage.depth > opener.depth
    if passage.kind in ("item", "row"):
        return passage.depth > opener.depth or passage.kind == "row"
    stands_alone = last is opener and not _without_lead_in(opener)
    return stands_alone and passage.kind == "text" and not str(passage).endswith(":")


def _without_lead_in(passage: Passage) -> str:
    text = str(passage)
    if opening := _OPENING.match(text):
        return text[opening.end() :]
    is_opener = _LEAD_IN.fullmatch(passage.lead_in)
    return text.partition(passage.lead_in.strip())[2].strip() if is_opener else text


def read_treasure(passages: Sequence[Passage], types: Collection[str]) -> tuple[Hoard, list[str]]:
    """The hoard, and what was assumed about it. `types` are the game's."""
    pieces: list[Piece] = []
    letters: list[str] = []
    doubts = []
    for passage in passages:
        text = _without_lead_in(passage)
        if types:
            letters += [x for found in _TYPE.findall(text) for x in re.findall("[A-V]", found)]
            text = _TYPE.sub("", text)
        with pointing_at(f"line {passage.line}"):
            found = list(_pieces(text, passage))
        pieces += found
        for piece in found:
            if piece.coin and _FOR_EACH.search(text if len(found) == 1 else piece.words):
                doubts.append(f"line {passage.line}: {quoted(piece.words)} is counted once")
                break
    return Hoard.of(pieces, [letter for letter in letters if letter in types]), doubts


def unread_coins(passages: Sequence[Passage]) -> Iterator[str]:
    """Coins with no lead-in may be a toll or a bribe, so they are only pointed out."""
    for passage in passages:
        if found := _COINS.search(str(passage)):
            yield f"line {passage.line}: {quoted(found[0])} is not loot, with no Treasure lead-in"
            return


def _pieces(text: str, passage: Passage) -> Iterable[Piece]:
    """Coins count wherever they stand. Other words are an item only where they look like one."""
    named = [fold(span.text.strip(" .,")) for span in passage.spans if span.italic or span.link]
    for at, sentence in enumerate(sentences(text)):
        if _NOTHING.match(sentence) or sentence.endswith(":"):
            continue
        lead = _HOLDS.match(sentence)
        if lead and (re.match(r"(?i)worth|valued", sentence[lead.end() :]) or _has_coins(lead[0])):
            lead = None
        is_a_list = lead[0].endswith(": ") if lead else not at and not _IS_PROSE.search(sentence)
        for piece in pieces_of(sentence[lead.end() :] if lead else sentence):
            is_named = any(name and name in fold(piece.words) for name in named)
            is_likely = is_a_list or (lead and _IS_A_THING.match(piece.words))
            is_rules = re.search(r"\bDC ?[0-9]", re.sub(r"\([^()]*\)", "", piece.words))
            if piece.coin or piece.value or is_named or (is_likely and not is_rules):
                yield piece


def _has_coins(text: str) -> bool:
    return any(piece.coin or piece.value for piece in pieces_of(text))
