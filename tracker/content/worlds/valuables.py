"""Prices as adventures write them, `2 × 500 gp rubies`, put as `pieces_of` reads them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tracker.content.worlds import vocabulary
from tracker.content.worlds.bands import COUNT, count_and_name
from tracker.notation.loot import Piece, pieces_of
from tracker.notation.text import MAX_NAME

_VALUABLE = (
    r"\b(?:(?:gem(?:stone)?|jewel|stone|pearl|diamond|emerald|sapphire|garnet|opal|agate|amethyst"
    r"|(?:ear)?ring|necklace|bracelet|amulet|pendant|crown|torc|goblet|chalice|cup|idol|statuette"
    r"|ingot|fur|silk)s?|rub(?:y|ies)|(?:topaz|onyx|brooch)(?:es)?|jade|jewell?e?ry)\b"
)
_HOLDER = r"(?:pouch|purse|sack|bag|chest|coffer|box|urn|jar|pile|stack|hoard|cache|stash)(?:e?s)?"
_NUMBER = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[1-9][0-9]{0,8}"
_SUM = rf"(?P<sum>{_NUMBER})[ -]?(?P<coin>[pgesc]p)\b"
_MANY = rf"(?<![\w.+-])(?<![0-9],)(?P<count>[0-9]*d[0-9]+|[0-9]{{1,3}}|(?=[a-z]){COUNT})"
_TIMES = r" ?[x×*] ?"
_LOT = rf"(?:[0-9]{{1,3}}{_TIMES})?(?:{_NUMBER}) ?gp\b"
_NOUN = r"[a-z][a-z'’-]*(?: [a-z][a-z'’-]*){0,4}"
_IS_OF_COINS = re.compile(
    rf"(?i)(?:{_HOLDER}|coins?|pieces?|loose|total|apiece|hidden|buried|scattered|worth|value"
    r"|reward|bounty|bribe|toll|fee)\b"
)
_HAS_A_SUM = re.compile(r"(?i)[0-9][ -]?[pgesc]p\b")
_SPELT_OUT = re.compile(
    r"(?<=[0-9])[ -]?(?:(?i:(?:platinum|gold|electrum|silver|copper)[ -]pieces?)\b"
    r"|[pgesc]\.p\b(?:\.(?= [a-z]))?)"
)
_IS_VALUABLE = re.compile(rf"(?i).*{_VALUABLE}")
_ENDS_IN_A_VALUABLE = re.compile(rf"(?i)(?<!the ){_VALUABLE}(?! [a-z])")
_NUMBER_IN_WORDS = r"(?:[a-z]+ty(?:-[a-z]+)?|hundred|score|several|some|few|many)"
_HAS_A_COUNT = re.compile(
    rf"(?i)(?:(?!an? |one |1 |[0-9]*d[0-9]){_MANY}|\b{_NUMBER_IN_WORDS})(?: [a-z@×]+){{0,3}} [0-9]"
    r"|p\)? ?[x×] ?[0-9]"
)
_HAS_A_BONUS = re.compile(r"[-+−][1-5]\b")
_AGAINST = r"[-+][1-5] (?:vs?|versus|against)\b"
_IS_A_POWER = re.compile(
    rf"(?i){_AGAINST}|(?:cursed|flaming|light|wishes|energy drain|charm person)$"
    r"|(?:flames|locates|detects|drains|casts|glows|sheds)\b"
)


def priced(text: str) -> str:
    """With each price in brackets after what it is the price of, and multiplied out."""
    text = _SPELT_OUT.sub(lambda found: f" {found[0].strip(' -')[0].lower()}p", text)
    if _HAS_A_SUM.search(text):
        for words, rewrite in _REWRITES:
            text = words.sub(rewrite, text)
    return text


def things_in(text: str) -> list[Piece]:
    """As `pieces_of`, but "sword +1, +3 vs undead" is one."""
    things: list[Piece] = []
    for piece in pieces_of(text):
        last = things[-1] if things else None
        joint = _joint(last, piece, text) if last and not last.coin and not piece.coin else ""
        if last and joint:
            words = f"{last.words}{joint}{piece.words}"[:MAX_NAME]
            things[-1] = replace(last, words=words, value=last.value or piece.value)
        else:
            things.append(piece)
    return things


def doubts_about(piece: Piece) -> Iterator[str]:
    """Where its words hold more of a price than was understood."""
    if not piece.coin:
        if _HAS_A_SUM.search(piece.words):
            yield f"is read as worth {piece.value:,} gp" if piece.value else "is given no value"
    elif _HAS_A_COUNT.search(piece.words) or _ENDS_IN_A_VALUABLE.search(piece.words):
        yield f"is read as {piece.amount} {piece.coin} in coins"


def _joint(last: Piece, piece: Piece, text: str) -> str:
    joint = " and " if f"{last.words} and {piece.words}" in text else ", "
    is_a_power = _HAS_A_BONUS.search(last.words) and _IS_A_POWER.match(piece.words)
    is_a_foe = joint == " and " and re.fullmatch(r"[a-z]+s|undead", piece.words)
    return joint if is_a_power or (is_a_foe and re.search(_AGAINST, last.words)) else ""


def _total(found: re.Match[str]) -> str:
    """Where the count is in dice, the price of each."""
    count, _ = count_and_name(f"{found['count'] or 1} things")
    if not count.isdecimal():
        return f"{found['sum']} {found['coin']} each"
    return f"{int(count) * int(found['sum'].replace(',', ''))} {found['coin']}"


def _price_first(found: re.Match[str]) -> str:
    count, noun = found["count"] or "", vocabulary.up_to_a_small_word(found["noun"])
    valuable = _IS_VALUABLE.match(noun)
    # Any noun will do after "two" or "2 ×", but a bare figure may be a room's key.
    is_counted = count[:1].isalpha() or (count.isdecimal() and found["times"])
    is_a_thing = valuable or (is_counted and noun and not _IS_OF_COINS.match(noun))
    if not is_a_thing or found["vague"] or re.search(rf"(?i)\b(?:{_HOLDER}|coins?)$", noun):
        return found[0]
    noun = valuable[0] if valuable else noun
    rest = found["noun"][len(noun) :]
    if kind := re.match(r" of (?:the )?\S+", rest):
        noun, rest = noun + kind[0], rest[kind.end() :]
    return f"{count} {noun} ({_total(found)}){rest}".lstrip()


def _lots(found: re.Match[str]) -> str:
    lots = re.findall(r"(?i)(?:([0-9]+) ?[x×*] ?)?([0-9,]*[0-9]) ?gp", found["lots"])
    total = sum(int(count or 1) * int(each.replace(",", "")) for count, each in lots)
    return f"{found['thing']} ({total} gp)"


_REWRITES = [
    (re.compile(words, re.IGNORECASE), rewrite)
    for words, rewrite in (
        # two 50 gp pearls
        (
            rf"(?:{_MANY}(?:(?P<times>{_TIMES})| )|(?P<vague>\b{_NUMBER_IN_WORDS} )"
            rf"|(?<![\w.,-])){_SUM} (?!(?:and|plus|in|of)\b)(?P<noun>{_NOUN})",
            _price_first,
        ),
        # 500 gp in gems
        (
            rf"(?<![\w.,-])(?<![x×*] ){_SUM} (?:worth of (?P<any>[a-z]+(?: {_VALUABLE})?)"
            rf"|(?:in|of) (?P<thing>(?:(?!an? |the )[a-z]+ )?{_VALUABLE})(?! (?!and )[a-z]))",
            lambda found: f"{found['any'] or found['thing']} ({found['sum']} {found['coin']})",
        ),
        # gems: 2 × 500 gp, 3 × 10 gp
        (
            rf"(?P<thing>{_VALUABLE})(?:(?P<open> \()|: | [-–—] | )"
            rf"(?P<lots>{_LOT}(?:(?:,| and) (?=[0-9]+{_TIMES}){_LOT})*)"
            r"(?(open)\)|(?=$|[,;.]| and ))(?! ?[x×] ?[0-9]|,? (?:each|apiece))",
            _lots,
        ),
        # 3 rubies at 100 gp each
        (
            rf"(?P<thing>{_VALUABLE})(?:,|:| [-–—@]| at| of)? {_SUM} (?:each|apiece)\b",
            r"\g<thing> (\g<sum> \g<coin> each)",
        ),
        # a ruby (100 gp) x3, and rubies x3 (100 gp each)
        (
            rf"\({_SUM}(?: each)?\) ?[x×] ?(?P<count>[0-9]{{1,3}})\b",
            lambda found: f"× {found['count']} ({_total(found)})",
        ),
        (r"\bx(?=[0-9]+ \()", "× "),
        # 2 × 500 gp, and 3 sacks of 100 gp each
        (
            rf"(?![0-9]*d[0-9]){_MANY}(?:{_TIMES}| {_HOLDER},? (?:each (?:of|with|holding) "
            rf"|(?:of|with|holding) (?=[0-9,]+ ?[a-z]p each))){_SUM}(?: each)?",
            _total,
        ),
    )
]
