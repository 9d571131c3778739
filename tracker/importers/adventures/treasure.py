"""A room's treasure: what follows a Treasure or Loot lead-in, or else what plainly lies there."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from tracker.content.passages import Passage
from tracker.content.worlds.tables import pointing_at
from tracker.content.worlds.valuables import doubts_about, priced, things_in
from tracker.importers.adventures.creatures import Company, sentences
from tracker.importers.adventures.loose_treasure import Find, finds_in
from tracker.model.adventure import Hoard
from tracker.model.treasure import TreasureTables
from tracker.notation import dice
from tracker.notation.loot import Piece, pieces_of
from tracker.notation.text import fold, quoted

_LEAD_IN = re.compile(r"\W*(?:\w+ )?(?:treasures?|loot)(?: (?:&|and) \w+| found)?\W*", re.I)
_OPENING = re.compile(
    r"\W*(?:\w+ )??(?:treasures?|loot)(?: (?:&|and) \w+| found)?"
    r" ?(?:\([^()]*\))?(?:[.:]| [-–—]|$|(?=type [A-V]\b)) ?",
    re.IGNORECASE,
)
_LETTERS = r":? ([A-V](?:(?:, ?| ?\+ ?| and )[A-V])*)\b(?![0-9+'’])"
_TYPE = re.compile(rf"\b(?:(?i:(?:treasure )?types?|treasure(?=:? .\W*$))|TT){_LETTERS}")
_TREASURE_TYPE = re.compile(
    rf"\b(?:(?i:treasure(?: types?|: types?|(?=:? .(?:$|[.,;)]))))|TT){_LETTERS}"
)
_HOLDS = re.compile(
    r"^.*?\b(?:holds?|holding|contain(?:s|ing)?|carr(?:y|ies)|wears?|wields?|hides?|conceals?"
    r"|reveals?|yields?|includes?|finds?|keeps?|has|have|lies?|sits?|rests?|is|are)\b:? ?"
    r"(?![^()]*\))|^[^:()]{1,40}: ",
    re.IGNORECASE,
)
_IS_A_THING = re.compile(r"(?i)(?:an?|[0-9]+|two|three|four|five|six|some|\+[0-9]) ")
_IS_PROSE = re.compile(r"(?i)\b(?:can|will|may|must|if)\b(?![^()]*\))")
_FOR_EACH = re.compile(r"(?i)\b(?:each|per|apiece)\b")
_NOTHING = re.compile(r"(?i)(?:none|nothing|no|n/a)\b|\W*$|(?-i:[A-V])\W*$")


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


def read_treasure(
    treasure: Sequence[Passage],
    others: Sequence[Passage],
    company: Company,
    tables: TreasureTables | None,
) -> tuple[Hoard, list[str]]:
    """The hoard, and what was assumed or left out. `treasure` is what follows a lead-in."""
    finds = [_after_a_lead_in(passage, bool(tables)) for passage in treasure]
    listed = [piece for find in finds for piece in find.pieces]
    doubts = []
    for find in finds_in(others, company.is_a_creature):
        # A GM who lists the room's treasure has listed all of it.
        if find.pieces and not listed:
            finds.append(find)
        elif unlisted := _unlisted(find, listed):
            doubts.append(f"line {find.line}: {quoted(unlisted)} is not taken as treasure")
    pieces: list[Piece] = []
    for find in finds:
        coins = [piece for piece in find.pieces if piece.coin] if find.for_each else []
        heads = company.heads(find.words) if coins else 1
        pieces += [_times(piece, heads or 1) if piece.coin else piece for piece in find.pieces]
        if not heads:
            doubts.append(f"line {find.line}: {quoted(coins[0].words)} is counted once")
        for piece in find.pieces:
            doubts += (f"line {find.line}: {quoted(piece.words)} {d}" for d in doubts_about(piece))
    types = []
    for line, letter in _letters(treasure, others) if tables else ():
        heads = company.carrying(letter) if tables and letter in tables.individual else 1
        types += [letter] * (heads or 1) if tables and letter in tables.types else []
        if not heads:
            doubts.append(f"line {line}: type {letter} is for each creature, and is rolled once")
    return Hoard.of(pieces, types), doubts


def _after_a_lead_in(passage: Passage, has_types: bool) -> Find:
    text = _TYPE.sub("", _without_lead_in(passage)) if has_types else _without_lead_in(passage)
    with pointing_at(f"line {passage.line}"):
        text = priced(text)
        found = tuple(_pieces(text, passage))
    coins = [piece.words for piece in found if piece.coin]
    for_each = _FOR_EACH.search(text if len(found) == 1 else " ".join(coins))
    is_of_all = len(coins) == 1 or all(map(_FOR_EACH.search, coins))
    return Find(passage.line, text if is_of_all else "", found, bool(for_each))


def _unlisted(find: Find, listed: Sequence[Piece]) -> str:
    known = {(piece.coin, piece.amount, piece.value) for piece in listed}
    sums = (piece for piece in find.pieces if piece.coin or piece.value)
    new = (piece.words for piece in sums if (piece.coin, piece.amount, piece.value) not in known)
    return next(new, "") if find.pieces else find.words


def _times(coins: Piece, heads: int) -> Piece:
    if heads == 1:
        return coins
    if plain := re.fullmatch(r"([0-9]+)(d[0-9]+)?", coins.amount):
        amount = f"{int(plain[1]) * heads}{plain[2] or ''}"
    else:
        amount = f"({coins.amount})*{heads}"
    dice.bounds(amount)
    return replace(coins, amount=amount)


def _letters(treasure: Sequence[Passage], others: Sequence[Passage]) -> Iterator[tuple[int, str]]:
    """Away from a lead-in, a bare "type B" may be anything."""
    for passages, pattern in ((treasure, _TYPE), (others, _TREASURE_TYPE)):
        for passage in passages:
            for letters in pattern.findall(str(passage)):
                yield from ((passage.line, letter) for letter in re.findall("[A-V]", letters))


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
        for piece in things_in(sentence[lead.end() :] if lead else sentence):
            is_named = any(name and name in fold(piece.words) for name in named)
            is_likely = is_a_list or (lead and _IS_A_THING.match(piece.words))
            is_rules = re.search(r"\bDC ?[0-9]", re.sub(r"\([^()]*\)", "", piece.words))
            if piece.coin or piece.value or is_named or (is_likely and not is_rules):
                yield piece


def _has_coins(text: str) -> bool:
    return any(piece.coin or piece.value for piece in pieces_of(text))
