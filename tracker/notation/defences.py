"""Resistances and the like, as stat blocks word them and as GMs type them."""

import re

from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.notation.text import quoted, tidy
from tracker.notation.values import Count, Written

PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "electricity", "fire", "force", "lightning", "necrotic", "poison"),
    *("psychic", "radiant", "sonic", "thunder"),
)
MAX_LENGTH = 1000

_NOTHING = ("", "none", "-", "—", "–", "n/a")
_QUALITIES = {
    "magical": "magic",
    "silvered": "silver",
    "spells": "spell",
    "cold_iron": "cold iron",
    "adamantite": "adamantine",
    **{word: word for word in ("magic", "silver", "spell", "adamantine", "good", "evil")},
}
_REDUCTION = pattern(r"(?:dr[ :]?)?([0-9]{1,6}) ?/ ?(.+)")
_TYPE = pattern(r"([^\W\d][\w-]*?)(?:[ :=]+([0-9]{1,6}))?")
_EXACT = pattern(r"(?P<type>.+?)(?: unless (?P<unless>.+?))?(?: if (?P<only>.+))?")
_NONMAGICAL = pattern(r"\bnon[- ]?magic(?:al)?\b")
_QUALIFIER = pattern(r"\b(?:from|while|when|that|except|against|not|in|by|with)\b|\(")
_NOT_OF = pattern(r"(?:n't|\bnot) (?:made (?:of|from|with) )?(?:an? )?([a-z]+)(?: weapons?)?\)?$")
_NON = pattern(r"[/, ]+(?:and |or )?non[- ]?(silver|adamantine|cold[- ]iron)(?:ed)?\b")
_FILLER = pattern(r"\b(?:damage|attacks?|weapons?)\b")
_BETWEEN = pattern(r"[,/&]|\b(?:and|or)\b")


class Defence(Written, frozen=True):
    """One resistance, immunity or vulnerability.

    `type` is a damage type, "physical" for the three of weapons, or "all". `unless` and `only` name
    qualities of a hit, such as "magic", "silver", "adamantine" or "spell": any one of `unless`
    gets past it, and it applies only to hits with all of `only`. A resistance with an `amount`
    subtracts that much instead of halving.
    """

    type: str
    amount: Count = 0
    unless: tuple[str, ...] = ()
    only: tuple[str, ...] = ()

    def __str__(self) -> str:
        words = [self.type, str(self.amount or "")]
        words += [f"unless {'/'.join(self.unless)}"] if self.unless else []
        words += [f"if {'+'.join(self.only)}"] if self.only else []
        return " ".join(filter(None, words))


class Defences(Written, frozen=True):
    resist: tuple[Defence, ...] = ()
    immune: tuple[Defence, ...] = ()
    vuln: tuple[Defence, ...] = ()
    conditions: tuple[str, ...] = ()  # That it is immune to.


NO_DEFENCES = Defences()


def read_defences(text: str) -> tuple[Defence, ...]:
    if len(text) > MAX_LENGTH:
        raise TrackerError(f"{quoted(text)} is too long: the limit is {MAX_LENGTH:,} characters.")
    groups = tidy(text).lower().replace("’", "'").split(";")
    return tuple(dict.fromkeys(one for group in groups for one in _group(group.strip(" ."))))


def _group(text: str) -> list[Defence]:
    if text in _NOTHING:
        return []
    if not re.search(r"[0-9] ?/| unless | if ", text):
        return _prose(text)
    # These two notations qualify one item each, where prose qualifies a whole list.
    return [one for item in text.split(",") for one in _item(item.strip())]


def _item(text: str) -> list[Defence]:
    if found := _REDUCTION.fullmatch(text):
        return _reduction(int(found[1]), found[2])
    found = _EXACT.fullmatch(text)
    if not found or not (found["unless"] or found["only"]):
        return _prose(text)
    unless, only = _qualities(found["unless"], "/| or "), _qualities(found["only"], r"\+")
    return [
        Defence(one.type, one.amount, one.unless + unless, one.only + only)
        for one in _prose(found["type"])
    ]


def _qualities(text: str | None, between: str) -> tuple[str, ...]:
    words = (word.strip() for word in re.split(between, text or ""))
    return tuple(_QUALITIES.get(word, word) for word in words if word not in _NOTHING)


def _reduction(amount: int, bypass: str) -> list[Defence]:
    """Pathfinder's `10/good and silver` holds unless a hit has both, so it is two defences."""
    defences = []
    for needed in bypass.split(" and "):
        ways = _qualities(needed, "/| or ")
        unless = tuple(way for way in ways if way not in PHYSICAL)
        types = [kind for kind in PHYSICAL if kind not in ways]
        defences += _joined([Defence(kind, amount, unless) for kind in types])
    return defences


def _prose(text: str) -> list[Defence]:
    if text in _NOTHING:
        return []
    text = _NON.sub(r" not \1", text)  # As in "nonmagical/nonsilver".
    found = _QUALIFIER.search(text)
    head, qualifier = (text[: found.start()], text[found.start() :]) if found else (text, "")
    mundane = bool(_NONMAGICAL.search(text))
    types = _types(_FILLER.sub("", _NONMAGICAL.sub("physical," if _is_bare(head) else "", head)))
    if not types and not qualifier:
        raise _unreadable(text)
    types = types or [("physical" if mundane else "all", 0)]
    unless, only = _conditions(qualifier, mundane)
    # Lists that have lost their semicolon: "poison, slashing from nonmagical weapons".
    weapons = [kind for kind, _ in types if kind in (*PHYSICAL, "physical")]
    covered = weapons if weapons and (mundane or "weapon" in qualifier) else dict(types)
    return _joined(
        [
            Defence(kind, amount, unless, only) if kind in covered else Defence(kind, amount)
            for kind, amount in types
        ]
    )


def _is_bare(head: str) -> bool:
    """Whether "nonmagical" stands for weapon damage, with no type of its own after it."""
    after = _NONMAGICAL.split(head)[-1].split(",")[0]
    return not _FILLER.sub("", after).strip()


def _types(text: str) -> list[tuple[str, int]]:
    types = []
    for item in filter(None, map(str.strip, _BETWEEN.split(text))):
        if found := _TYPE.fullmatch(item):
            types.append((found[1], int(found[2] or 0)))
        elif all(word in DAMAGE_TYPES for word in item.split()):
            types += [(word, 0) for word in item.split()]
        else:
            raise _unreadable(item)
    return types


def _conditions(qualifier: str, mundane: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What gets past a defence, and what it needs."""
    words = re.findall(
        r"\w+", re.sub("cold[- ](?:forged )?iron", "cold_iron", _NONMAGICAL.sub("", qualifier))
    )
    named = tuple(dict.fromkeys(_QUALITIES[word] for word in words if word in _QUALITIES))
    if not named and re.search("weapon|attack", qualifier) and (other := _NOT_OF.search(qualifier)):
        named = (other[1],)  # A material of the GM's own.
    if mundane:
        return tuple(dict.fromkeys(("magic", *named))), ()
    if named:
        return (named, ()) if re.search(r"n't|\bnot\b|\bnon|except", qualifier) else ((), named)
    # The tracker cannot judge "while in dim light", so it is shown and never applied unasked.
    circumstance = tidy(re.sub(r"^\(?(?:while|when|from) |[(),+/]", " ", qualifier))
    return (), (circumstance,) if circumstance else ()


def _joined(defences: list[Defence]) -> list[Defence]:
    """Three like defences against the types of weapons become one."""
    weapons = [one for one in defences if one.type in PHYSICAL]
    terms = {(one.amount, one.unless, one.only) for one in weapons}
    if len({one.type for one in weapons}) < len(PHYSICAL) or len(terms) > 1:
        return defences
    return [*(one for one in defences if one not in weapons), Defence("physical", *terms.pop())]


def _unreadable(text: str) -> TrackerError:
    return TrackerError(
        f'Cannot read the defence {quoted(text)}. Try "fire,cold", "fire:10", "nonmagical" '
        'or "5/magic".'
    )
