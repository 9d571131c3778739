"""Treasure in words: `84 gp, 2d6 silver pieces and a ring worth 25 gp`."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.notation import dice
from tracker.notation.patterns import pattern
from tracker.notation.text import MAX_NAME, quoted

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_SMALL = "one two three four five six seven eight nine ten eleven twelve".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_WORDS = {word: n for n, word in enumerate(_SMALL, 1)} | {w: n * 10 for n, w in enumerate(_TENS, 2)}
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+"
_AMOUNT = rf"\(?[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?\)?(?: ?[x×*] ?(?:{_NUMBER}))?|{_NUMBER}"
_METAL = "|".join(_METALS)
# "3 silver rings" are no coins, but "3 silver" and "3 silver in a pouch" are.
_COINS = pattern(
    rf"(?<![\w.,-])(?P<amount>{_AMOUNT}|{'|'.join(_WORDS)})(?: \([0-9d +x×]+\))? ?"
    rf"(?:(?P<short>[pgesc])\.?ps?\b|(?:loose |old |ancient )?(?P<metal>{_METAL})"
    r"(?: pieces?\b| coins?\b|(?! ?[\w-])"
    r"|(?= (?:in|and|each|total|from|on|under|hidden|worth)\b)))",
    re.IGNORECASE,
)
_IS_A_VALUE = pattern(
    r"(?:\b(?:worth|valued?|sells? for|fetch\w*)\b[^,;]{0,25}"
    r"|\((?:~|(?:gems?|jewel\w*|art(?: objects?)?)[,:] |[0-9]{1,3} ?[x×] ?)?)$",
    re.IGNORECASE,
)
_VALUE_WORDS = pattern(r",? ?(?:\(|\b(?:each )?(?:worth|valued?|sells? for|fetch)).*", re.I)
_BETWEEN = pattern(
    r"(?:,(?![0-9]{3})(?! ?(?:each )?(?:worth|valued))|;| and | plus "
    r"| \+ (?![0-9]+\b(?! ?[pgesc]p))"
    r"| & | along with | as well as )(?![^()]*\))",
    re.IGNORECASE,
)


class Piece(Struct, frozen=True):
    """Some coins, or else one item."""

    words: str
    coin: str = ""
    amount: str = ""  # Dice.
    value: int | None = None  # Of an item, in gold pieces.


def pieces_of(text: str) -> Iterator[Piece]:
    for part in _BETWEEN.split(text):
        words = re.sub(r"(?i)^(?:and|plus|also) ", "", part.strip(" .,:"))
        if words:
            yield from _pieces(words)


def _pieces(words: str) -> Iterator[Piece]:
    found = list(_COINS.finditer(words))
    price = next((one for one in found if _is_a_value(words, one)), None)
    coins = [one for one in found if not _is_a_value(words, one)]
    for one in coins:
        yield Piece(words, _coin(one), _amount(one["amount"]))
    if coins:
        return
    value = _value(words, price) if price else None
    name = (_VALUE_WORDS.sub("", words) if value else words).strip(" -–—:") or words
    yield Piece(name[:MAX_NAME], value=value)


def _is_a_value(words: str, found: re.Match[str]) -> bool:
    before, after = words[: found.start()], words[found.end() :]
    holds_them = re.search(r"(?i)\b(?:coins?|purse|pouch|sack|bag) \($", before)
    opens_a_list = before.endswith("(") and _COINS.match(after.removeprefix(", "))
    is_priced = _IS_A_VALUE.search(before) or re.match(r"(?i) (?:worth|value|gems?)\b", after)
    return bool(is_priced and not holds_them and not opens_a_list)


def _coin(found: re.Match[str]) -> str:
    return f"{found['short'].lower()}p" if found["short"] else _METALS[found["metal"].lower()]


def _amount(written: str) -> str:
    amount = str(_WORDS.get(written.lower(), written.lower()))
    amount = re.sub("[x×]", "*", re.sub("[ ,]", "", amount))
    if amount.count("(") != amount.count(")"):
        amount = re.sub("[()]", "", amount)
    if dice.bounds(amount)[1] > 10**9:
        raise TrackerError(f"{quoted(written)} is too many coins.")
    return amount


def _value(words: str, price: re.Match[str]) -> int | None:
    """Of them all, where "each" says so. A price in dice, or in other coins, is left in words."""
    amount = _amount(price["amount"])
    if _coin(price) != "gp" or not amount.isdecimal():
        return None
    if times := re.search(r"\(([0-9]{1,3}) ?[x×] ?$", words[: price.start()]):
        return int(amount) * int(times[1])
    if not re.search(r"(?i)\b(?:each|apiece|ea)\b", words):
        return int(amount)
    count = re.search(rf"(?i)\b(?:[0-9]{{1,4}}|{'|'.join(_WORDS)})\b", words[: price.start()])
    return int(amount) * int(_amount(count[0])) if count else None
