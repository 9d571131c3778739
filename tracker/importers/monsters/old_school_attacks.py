"""Old-school attacks: `2 × claw (1d3), 1 × bite (1d6)`, or `2 claws/1 bite` for `1-3/1-3/1-6`."""

import re

from msgspec.structs import replace

from tracker.importers.monsters.attack_lines import (
    MAX_COUNT,
    Routine,
    split_outside,
    title,
    unread,
)
from tracker.importers.reading.record import Record, is_blank
from tracker.model.action import Action
from tracker.notation.damage import Damage
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.plurals import singular
from tracker.notation.saves import Save
from tracker.notation.text import quoted, tidy

_ATTACK = re.compile(
    r"(?:(?P<count>[0-9]{1,2})(?: ?[x×*] ?(?=.)| |$))?(?P<name>[^\d()]*?)"
    r"(?: ?[x×] ?(?P<times>[0-9]{1,2}))?(?: (?P<bonus>[+-][0-9]{1,2}))?(?: ?\((?P<hit>.*)\))?",
    re.IGNORECASE,
)
_AMOUNT = re.compile(
    r"(?P<dice>[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?![0-9d]))?)"
    r"|(?P<low>[0-9]{1,2})-(?P<high>[0-9]{1,3})(?P<more> ?\+ ?[0-9]{1,2}(?![0-9d-]))?"
    r"|^(?P<flat>[0-9]{1,3})(?: ?hp| points?)?(?=$| \+ [a-z]| [a-z]+$| damage)",
    re.IGNORECASE,
)
# A plugin's note opens with the die to hit, in any language, and may give the damage's average.
_ROLL_TO_HIT = re.compile(r"(?i)^d20 [^0-9(]*?(?:(?:[0-9]+ )?\(([^()]*)\)|(?=[0-9]|$))")
_FILLER = re.compile(r"\b(?:damage|each|points?(?: of)?|(?:or )?by weapon(?: type)?)\b", re.I)
_SAVES = {"poison": "poison", "paraly": "paralysis", "petrif": "paralysis"}
_USUAL_WEAPON = "1d6"


def routines_in(record: Record, attacks: str, damage: str, to_hit: int) -> list[Routine]:
    """`damage` is for books that give it apart from the attacks."""
    if is_blank(attacks) and is_blank(damage):
        return []
    amounts = split_outside(damage, r"[,/;]| and |(?: or | \+ )(?=[0-9]+[d-])")
    attacks = attacks or str(len(split_outside(damage, "/")))
    groups = [
        [(part, _ATTACK.fullmatch(part)) for part in _parts(choice)]
        for choice in split_outside(attacks, " or ")
    ]
    known = [found for group in groups for _, found in group if found]
    if len(known) == 1 and not known[0]["name"] and _count(known[0]) == len(amounts) > 1:
        return [[(1, _attack("Attack", amount, to_hit)) for amount in amounts]]
    shares = _shared_out(record, known, amounts)
    routines = []
    for group in groups:
        routine: Routine = []
        for part, found in group:
            if not found or _count(found) > MAX_COUNT:
                routine.append((1, unread("Attack", part)))
                continue
            name = title(found["name"], _count(found)) or "Attack"
            hits = shares.get(found) or [found["hit"] or ""] * _count(found)
            attacks_made = (_attack(name, hit, to_hit) for hit in hits)
            routine += [(1, _with_bonus(record, one, found["bonus"])) for one in attacks_made]
        routines.append(routine)
    return routines


def _with_bonus(record: Record, attack: Action, bonus: str | None) -> Action:
    """Beside a THAC0, the +1 of "sword +1" may be the whole bonus, or only the sword's."""
    if not bonus or attack.to_hit in (None, int(bonus)):
        return attack
    if "thac0" in record or "thaco" in record:
        return replace(attack, unread=(bonus, *attack.unread))
    return replace(attack, to_hit=int(bonus))


def _parts(choice: str) -> list[str]:
    return split_outside(choice.strip("[] "), r"[,/;&]| and | \+ ")


def _count(attack: re.Match[str]) -> int:
    return int(attack["count"] or attack["times"] or 1)


def _shared_out(
    record: Record, attacks: list[re.Match[str]], amounts: list[str]
) -> dict[re.Match[str], list[str]]:
    """The damage of each roll: by name, one for each roll, or one for each kind of attack."""
    attacks = [one for one in attacks if not one["hit"] and _count(one) <= MAX_COUNT]
    rest = iter(amounts)
    names = {one: singular(one["name"].lower().strip()) for one in attacks}
    named = {
        one: [amount] * _count(one)
        for one, name in names.items()
        for amount in reversed(amounts)
        if name and name in amount.lower()
    }
    if len({hits[0] for hits in named.values()}) == len(amounts):
        return named
    if len(amounts) == sum(map(_count, attacks)):
        return {one: [next(rest) for _ in range(_count(one))] for one in attacks}
    if len(amounts) == len(attacks):
        return {one: [next(rest)] * _count(one) for one in attacks}
    if len(amounts) == 1 and not any(map(_is_special, names.values())):
        return {one: amounts * _count(one) for one in attacks}
    record.remarks.append(f"the damage {quoted(', '.join(amounts))} does not fit its attacks.")
    return named


def _is_special(name: str) -> bool:
    """These need no roll to hit."""
    return bool(re.search("breath|gaze|spell|magic$|special|song|spray|cloud", name.lower()))


def _attack(name: str, hit: str, to_hit: int) -> Action:
    hit = _ROLL_TO_HIT.sub(r"\1", tidy(hit))
    found = _AMOUNT.search(hit)
    dice = _dice(found) if found else ""
    if not found and "weapon" in f"{name} {hit}".lower():
        return Action(name, to_hit=to_hit, damage=(Damage(_USUAL_WEAPON),), about=hit)
    if _is_special(name) or (found and not dice):
        return unread(name, hit or "what it does")
    rest = hit.replace(found[0], "", 1) if found else hit
    rest = re.sub(rf"(?i)\b{re.escape(name)}s?\b", "", _FILLER.sub("", rest)).strip(" +,.()")
    kind = rest.lower() if rest.lower() in DAMAGE_TYPES and "+" not in hit and dice else ""
    kind = "" if kind == "poison" else kind
    save = next((Save(save) for word, save in _SAVES.items() if word in rest.lower()), None)
    damage = (Damage(dice, kind),) if dice else ()
    attack = Action(
        name, to_hit=to_hit, damage=damage, save=save, about="" if rest == kind else hit
    )
    if re.search("[0-9]", rest):
        return replace(attack, unread=(rest,))
    return attack if dice or rest else replace(attack, unread=("its damage",))


def _dice(amount: re.Match[str]) -> str:
    """Older books give a range: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if not amount["low"]:
        return re.sub("^d", "1d", (amount["dice"] or amount["flat"]).lower().replace(" ", ""))
    low, high = int(amount["low"]), int(amount["high"])
    more = int((amount["more"] or "0").replace(" ", ""))
    for count in (low, *range(1, low)) if low else ():
        sides, left = divmod(high - (low - count), count)
        if not left and sides in (2, 3, 4, 6, 8, 10, 12, 20):
            bonus = low - count + more
            return f"{count}d{sides}{bonus:+}" if bonus else f"{count}d{sides}"
    return ""
