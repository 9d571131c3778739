"""The attack bonus, damage and save in an action's sentences, as books and GMs word them."""

import re

from msgspec import Struct
from msgspec.structs import replace

from tracker.importers.reading.amounts import Amount, amounts_in, blow
from tracker.importers.reading.record import plain_dashes
from tracker.notation.damage import Damage
from tracker.notation.saves import FULL_NAMES, Save, save_name

_NAMES = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in FULL_NAMES)
_ABILITY = rf"\b({_NAMES})\b\.?"
_SAVING = r"(?:saving throws?|saves?|st)\b"
_DC = r"dc:? ?([0-9]{1,3})\b(?! ?\+| plus)"
SAVE = re.compile(
    rf"(?<!escape ){_DC},? \(?{_ABILITY}(?: or [a-z]+(?= sav))?(?: {_SAVING}"
    r"|(?!(?: or \w+)? (?:ability )?(?:check|\((?!half|neg))))"
    rf"|{_ABILITY}(?: {_SAVING})?[:,]? (?:\(|against an? |with an? |vs\.? |at )?{_DC}"
)
_BONUS = r"([+-] ?[0-9]{1,2})\b(?! ?\+| plus)"
_TO_HIT = re.compile(
    r"(?:attack(?: roll| bonus)?|\batk|to[ -]hit): ?([+-]? ?[0-9]{1,2})\b(?! ?[(+]| plus"
    r"| [a-z]+ dam)"
    r"|(?<![0-9a-z])(?<!\+ )(?<!gains )(?<!gets )(?<!has )(?<!have )(?<! an )(?<! a )(?<!extra )"
    r"((?:[+-] ?|(?<=weapon )|(?<=attack ))[0-9]{1,2}) ?(?:to[ -](?:hit"
    r"|attack\b(?! roll))(?! with)|vs\.? ac)"
    rf"|^(?:(?:melee|ranged|or|weapon|spell|attack|roll|atk|to hit|hit)[ ,:.(]+)+{_BONUS}"
    rf"|^{_BONUS}(?=[,;:/]| \(| melee| ranged| attack[,;:.])"
)
_MARKUP = re.compile(r"</?[a-z]{1,6} ?/?>|`(?:dice(?:-mod)?: ?)?|\|(?:x?phb|x?mm|x?dmg)\b")
_ASIDE = re.compile(r"(?<=[a-z)]) ?— ?(?=[a-z])")
# Some converters lose the letters of every DC.
_BARE_DC = re.compile(rf"(?<=\ba) (?=[0-9]{{1,2}} (?:{_NAMES}) sav)|(?<=spell save) (?=[0-9])")
_LONE_DIE = re.compile(r"(?<=[ (\[])d(?=(?:4|6|8|10|12)\b)")
_HALF = re.compile(
    r"(?<!speed is )(?<!speeds are )(?<!speed )(?<!movement is )(?<!up to )\b(?:hal(?:f|ves"
    r"|ved)|1/2)\b"
    r"(?![ -](?:of )?(?:its|their|his|her|the (?:target's|distance)|speed|move|cover|hit"
    r"|as far|way))"
)
_TIED = re.compile(
    r"negates(?: (?:it|(?:the|this|all) (?:\w+ )?(?:damage|poison)))?(?:[.,;)]|$)"
    r"|for no(?:ne| damage)|no damage|avoids?(?: (?:it|the|this)\b|[.)]|$)"
)
_FAILURE = re.compile(r"fail|\bunless\b|otherwise")
_NOT_ALONE = re.compile(r"(?:extra|additional| by) $|at the (?:start|end) of")
_LATER = re.compile(r"at the (?:start|end) of|repeat|each time")


class Mechanics(Struct):
    to_hit: int | None = None
    damage: tuple[Damage, ...] = ()
    save: Save | None = None
    save_is_apart: bool = False  # The damage lands whatever the save does.
    two_handed: tuple[Damage, ...] = ()
    is_not_alone: bool = False  # The damage is added to that of a hit, or waits for its moment.


def plain(text: str) -> str:
    """The form that the readers of sentences take: lower case, with no marks of layout."""
    if not text.isascii():
        text = plain_dashes(_ASIDE.sub(", ", text)).replace("’", "'")
    text = text.lower()
    if "<" in text or "`" in text or "|" in text:
        text = _MARKUP.sub("", text)
    if " sav" in text:
        text = _BARE_DC.sub(" dc ", text)
    return _LONE_DIE.sub("1d", text)


def save_in(found: re.Match[str]) -> Save:
    return Save(save_name(found[2] or found[3]), int(found[1] or found[4]))


def read_mechanics(text: str) -> Mechanics:
    """`text` is `plain`, on one line."""
    attack = _TO_HIT.search(text)
    save, save_at, until = _save(text) if "dc" in text else (None, len(text), len(text))
    start = attack.end() if attack else 0
    amounts = [one for one in amounts_in(text[:until]) if one.start >= start]
    if not attack and "(included in" in text:
        amounts = []
    early = [one for one in amounts if one.start < save_at]
    if attack and early and _is_delayed(text[start : early[0].start]):
        early = []
    lead = "" if attack or not early else text[: early[0].start].rpartition(". ")[2]
    if lead.endswith(("extra ", "additional ")):  # Its circumstance is that of the hit.
        early[0] = early[0]._replace(is_now=True)
    hit = blow(text[:save_at].rstrip(" ("), early, start)
    late = _after_failure(text, amounts, save_at) if save else []
    failed = blow(text[:until], late, save_at)
    halves = bool(save and _halves(text, early[0].end if early else save_at, until))
    if save and hit.parts and not failed.parts and not failed.is_doubtful:
        # The save may come after the damage that it is against.
        between = text[early[-1].end : save_at]
        if halves or "unless" in between or "fail" in between or _TIED.search(text, save_at, until):
            kept = hit.parts[:-1] if attack else ()
            hit, failed = hit._replace(parts=kept), failed._replace(parts=hit.parts[len(kept) :])
    save = save and replace(save, half=halves and bool(failed.parts))
    if not attack and not (hit.parts and failed.parts):
        is_not_alone = bool(hit.parts and _NOT_ALONE.search(lead))
        apart = bool(save and hit.parts)
        damage = () if hit.is_doubtful else failed.parts or hit.parts
        return Mechanics(None, damage, save, apart, is_not_alone=is_not_alone)
    to_hit = int(attack[attack.lastindex or 0].replace(" ", "")) if attack else None
    riders = tuple(Damage(part.dice, part.type, save) for part in failed.parts)
    if hit.is_doubtful:
        return Mechanics(to_hit, (), save and replace(save, half=False))
    other_grip = hit.two_handed and hit.two_handed + riders
    return Mechanics(to_hit, hit.parts + riders, None if riders else save, two_handed=other_grip)


def _halves(text: str, start: int, until: int) -> bool:
    """What a success brings may be said after a second save, but not in that one's sentence."""
    if "hal" not in text and "1/2" not in text:
        return False
    closing = text[until:].partition(". if the saving throw is successful")[2]
    return bool(_HALF.search(text, start, until) or _HALF.search(closing))


def _is_delayed(lead: str) -> bool:
    """Whether what stands between an attack's bonus and its first damage puts that off."""
    return "at the start of" in lead or ". " in lead.partition("hit: ")[2].replace("ft. ", "")


def _save(text: str) -> tuple[Save | None, int, int]:
    """The first save, and from where to where the text is about it."""
    none = None, len(text), len(text)
    saves = SAVE.finditer(text)
    if not (found := next(saves, None)):
        return none
    # A swallower's save to keep its meal down is not one that its victim makes.
    if "damage or more" in text[: found.start()].rpartition(". ")[2]:
        return none
    if text.endswith("rest, it is subjected to the following effect. ", 0, found.start()):
        return none
    following = next(saves, None)
    return save_in(found), found.start(), following.start() if following else len(text)


def _after_failure(text: str, amounts: list[Amount], save_at: int) -> list[Amount]:
    """The mentions from the first that a failed save deals at once."""
    later = [one for one in amounts if one.start > save_at]
    if not later:
        return []
    lead = text[save_at : later[0].start]
    _, stop, sentence = lead.replace("ft. ", "ft ").rpartition(". ")
    if _LATER.search(lead.rpartition("failure:")[2]) or "or more" in sentence:
        return []
    return later if not stop or _FAILURE.search(sentence) else []
