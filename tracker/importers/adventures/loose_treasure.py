"""Treasure that no lead-in announces. What may be a price or a reward is only pointed out."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.passages import Passage
from tracker.content.worlds import vocabulary
from tracker.content.worlds.tables import pointing_at
from tracker.content.worlds.valuables import priced, things_in
from tracker.importers.adventures.creatures import sentences
from tracker.notation.loot import Piece

_MONEY = (
    r"[0-9)] ?(?:[pgesc]p|gold|silver|copper|platinum|electrum)\b| (?:gold|silver) (?:pieces|coins)"
)
_MAGIC = (
    r"\b(?:potions?|scrolls?|wands?) of\b|\bspell scroll"
    r"|\+[1-5] (?:[a-z]+ )?[a-z]*(?:{0})\b"
    r"|(?:{0}) \+[1-5]\b(?! ?(?:to hit|\(|melee|ranged|[0-9]*d[0-9]))"
).format(r"sword|dagger|axe|mace|bow|spear|shield|armou?r|mail|arrows?|hammer|staff|rapier")
# A quick test, in lower case, that spares most prose the closer ones.
_MAY_BE_ANY = re.compile(
    r"[0-9)] ?[pgesc]p|gold|silver|copper|platinum|electrum|potion|scroll|wand|\+|inside:|contents:"
)
_HAS_MONEY = re.compile(_MONEY, re.IGNORECASE)
_HAS_MAGIC = re.compile(_MAGIC, re.IGNORECASE)
_AMOUNT = re.compile(rf"(?i)[\w,+-]{{0,20}}(?:{_MONEY})")
_OF_TRADE = re.compile(
    r"(?i)\b(?:shop|store(?! ?room)|market|sells|sale|wares|prices?|menu|rewards?|services|stock)\b"
)
_CHANGES_HANDS = re.compile(
    r"(?i)\b(?:tolls?|brib\w+|rewards?|bount(?:y|ies)|pa(?:y\w*|id)|costs?|price\w*|fees?|per"
    r"|sell\w*|buy\w*|offer(?:s|ed)?|ransom\w*|wages?|hir\w+|owe[sd]?|debts?|bets?|wager\w*|fined"
    r"|demand\w*|asks?|promis\w+|wants?|donat\w+|tribute|tax\w*|rents?|gives?|award\w*|trade[sd]?"
    r"|stole|lost|spen[dt]s?|needs?|requires?|alive|captured|if (?:sold|returned|brought|taken))\b"
    r"|\bcharg\w+ (?:\w+ )?[0-9]|[pgesc]p\)? (?:to|for|an?|if) (?!the (?:left|right))|[pgesc]p ?/"
)
_HOLDER = re.compile(
    r"(?i)inside|within|contents|chest|coff[ei]|box|sack|bag|pouch|purse|\burn|cache|hoard|stash|gear"
    r"|treasure|loot|hidden|buried|search|carr[iy]|under|beneath|behind|\b[io]n the|possessions"
    r"|valuables|corpse|body|drawer|desk|pocket|nest|pile|crate|locker|sarcophag|coins"
)
_LABEL = re.compile(r"(?:[^:()]|\([^()]*\)){1,60}: ")
_IS_THE_ROOM = re.compile(r"(?i)(?:the|this) (?:room|chamber|hall|cave|area)\b")
_HOLDS = re.compile(
    r"(?i).*?\b(?:holds?|holding|contain(?:s|ing)?|carr(?:y|ies|ying)|wear(?:s|ing)?|wields?|hides?"
    r"|conceal(?:s|ing)?|reveals?|yields?|finds?|keeps?|has|have|with|lies?|sits?|rests?|stands?"
    r"|hangs?|is|are|turns up|inside|w(?=/))\b[:/]? (?!worth|valued)(?![^()]*\))"
)
_LIES_THERE = re.compile(r"(?i)\b(?:l(?:ie|ies|ying)|hidden|buried|scattered|in|under|inside|on)\b")
_WHERE = re.compile(r"(?i)(?:in|inside|under|beneath|behind|among|on|at|hidden|buried)\b")
_STARTS_A_THING = re.compile(
    r"(?i)(?<!of )(?<!like )(?<![\w,])(?:an?|[0-9]+|two|three|four|five|six|some|\+[0-9]) "
)
_FOR_EACH = re.compile(r"(?i)\b(?:each|apiece)\b")


class Find(Struct, frozen=True):
    line: int
    words: str  # Its sentence, or for what is not taken its sum.
    pieces: tuple[Piece, ...] = ()
    for_each: bool = False  # Its coins are those of one creature among several.


def finds_in(passages: Sequence[Passage], is_alive: Callable[[str], bool]) -> Iterator[Find]:
    """`is_alive` says whether some words name a creature."""
    heading = opener = ""
    for passage in passages:
        text = str(passage)
        heading = text if passage.kind == "heading" else heading
        opener = opener if passage.kind in ("item", "row") else text
        if passage.kind == "code" or not _MAY_BE_ANY.search(text.lower()):
            continue
        is_listed = passage.kind == "item" and _CHANGES_HANDS.search(opener[-40:])
        are_prices = passage.kind == "row" or is_listed or _OF_TRADE.search(f"{heading} {opener}")
        for sentence in sentences(text):
            is_for_trade = are_prices or _CHANGES_HANDS.search(sentence)
            with pointing_at(f"line {passage.line}"):
                words = priced(sentence)
                pieces = () if is_for_trade else tuple(_pieces(words, is_alive))
            if pieces:
                for_each = _FOR_EACH.search(re.sub(r"\([^()]*\)|worth [^,]*", "", words))
                yield Find(passage.line, sentence, pieces, bool(for_each))
            if not any(map(_has_a_sum, pieces)) and (money := _AMOUNT.search(sentence)):
                yield Find(passage.line, money[0].strip("( "))


def _has_a_sum(piece: Piece) -> bool:
    return bool(piece.coin or piece.value or _HAS_MONEY.search(piece.words))


def _pieces(sentence: str, is_alive: Callable[[str], bool]) -> Iterator[Piece]:
    first = _HAS_MONEY.search(sentence) or _HAS_MAGIC.search(sentence)
    if not first and not re.match(r"(?i)(?:inside|contents): ", sentence):
        return
    if re.search(r"\b(?:AC|HD):? ?[0-9]", sentence):  # A creature's figures are no list of things.
        return
    reach = first.end() if first else len(sentence)
    label = _LABEL.match(sentence, 0, reach)
    if label and not _HOLDER.search(label[0]) and not re.search(", | and ", sentence[reach:]):
        return  # As likely "Ale: 2 cp".
    lead = label or _HOLDS.match(sentence, 0, reach)
    pieces = [_trimmed(piece) for piece in things_in(sentence[lead.end() if lead else 0 :])]
    pieces = [p for p in pieces if not (_is_an_aside(p) if p.coin else is_alive(p.words))]
    if not lead and not _is_a_list(sentence, pieces):
        return
    if first and not any(_has_a_sum(piece) or _is_magic(piece) for piece in pieces):
        return
    for at, piece in enumerate(pieces):
        is_with_them = (lead or at) and not _IS_THE_ROOM.match(sentence) and _is_a_thing(piece)
        if piece.coin or piece.value or _is_magic(piece) or is_with_them:
            yield piece


def _is_an_aside(coins: Piece) -> bool:
    """A sum in brackets is what something holds only if that can hold coins."""
    outside = re.sub(r"\([^()]*\)", "", coins.words)
    return not _HAS_MONEY.search(outside) and not _HOLDER.search(outside)


def _is_a_list(sentence: str, pieces: Sequence[Piece]) -> bool:
    """With no word such as "holds", it must be no more than things, or say where they lie."""
    for piece in pieces:
        if piece.coin:
            is_bare = re.match(r"(?i)(?:about )?\S+ \w+(?: pieces| coins)?(?: each)?$", piece.words)
            return bool(is_bare or _WHERE.match(sentence) or _LIES_THERE.search(piece.words))
        if piece.value or _is_magic(piece):
            return bool(piece.value) or sentence.startswith(piece.words)
    return False


def _is_magic(piece: Piece) -> bool:
    found = _HAS_MAGIC.search(piece.words)
    return bool(
        found
        and re.fullmatch(
            r"(?i)(?:(?:an?|the|[0-9]+|two|three) )?\w* ?", piece.words[: found.start()]
        )
    )


def _is_a_thing(piece: Piece) -> bool:
    """As against the rest of the sentence: "guarded by a snake"."""
    words = re.sub(r"(?i)^(?:an?|the) | of\b|\([^()]*\)", "", piece.words).strip()
    is_short = len(words.split()) <= 4 and vocabulary.up_to_a_small_word(words) == words
    is_prose = re.match(
        r"(?i)\w+(?:ed|ing|ly)$|(?:it|he|she|they|no|not|DC)\b|[a-z]+s (?:an?|the) ", words
    )
    return is_short and not is_prose and "DC" not in words


def _trimmed(piece: Piece) -> Piece:
    """From "Above the altar a silver mirror is"."""
    if not piece.value:
        return piece
    words = re.sub(r"(?: (?:that|which))? (?:is|are)$", "", piece.words)
    start = _STARTS_A_THING.search(words) if _WHERE.match(words) else None
    return replace(piece, words=words[start.start() if start else 0 :])
