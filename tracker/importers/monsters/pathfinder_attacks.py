"""Pathfinder's attacks: `bite +8 (1d8+5 plus grab), 2 claws +8 (1d6+5) or sword +9/+4 (2d6)`."""

import re
from functools import lru_cache

from msgspec.structs import replace

from tracker.importers.monsters.attack_lines import (
    MAX_COUNT,
    Routine,
    noted,
    split_outside,
    title,
    unread,
)
from tracker.importers.reading.amounts import DICE
from tracker.model.action import Action
from tracker.notation.damage import Damage
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.saves import Save, save_name

_ATTACK = re.compile(
    r"(?:(?P<count>[0-9]{1,2}) )?(?P<name>(?:\+[0-9] )?.{1,70}?)"
    r"(?: ?(?P<bonuses>[+-][0-9]{1,2}(?: ?/ ?[+-][0-9]{1,2})*))?"
    r"(?P<how>(?: (?:melee|ranged|incorporeal|touch|attack))*)(?: ?\((?P<hit>.*)\))?",
    re.IGNORECASE,
)
_DAMAGE = re.compile(
    rf"(?P<dice>{DICE}|[0-9]{{1,3}})(?: (?P<early>[a-z]+)(?: energy)?)?"
    r"(?:[/,] ?(?P<threat>1[0-9])-20)?(?:/20)?(?: ?/? ?[x×](?P<times>[2-9]))?"
    r"(?: (?P<type>[a-z]+))?(?: energy)?(?: damage)?"
)
_SAVE = re.compile(
    r"dc ?(?P<dc>[0-9]{1,2}),? (?P<save>fort|ref|will)|(?P<first>fort|ref|will)[a-z]*"
    r"(?: save)?,? dc ?(?P<last>[0-9]{1,2})"
)
TYPES = (*DAMAGE_TYPES, "negative", "positive")
# A stat block leaves out the type of a weapon's damage, though damage reduction asks for it.
_WEAPONS = {
    "bludgeoning": "slam|tentacle|hoof|wing|tail|pincer|club|mace|hammer|staff|flail|sling|rock"
    "|unarmed|fist|morningstar|sap",
    "slashing": "claw|talon|rake|(?:long|great|bastard )sword|axe|scimitar|falchion|glaive|halberd"
    "|scythe|sickle|whip|kukri|guisarme",
    "piercing": "bite|gore|sting|horn|tusk|spear|bow|dagger|rapier|short ?sword|javelin|lance|pick"
    "|trident|dart|ranseur|spike",
}
_QUALITIES = {
    "magic": r"^\+[1-9]",
    "silver": "silver|mithral",
    "cold-iron": "cold iron",
    "adamantine": "adamantine",
    "good": r"\bholy",
    "evil": "unholy",
}


def routines_in(line: str, ranged: bool) -> list[Routine]:
    return [
        [_attack(part, ranged) for part in split_outside(choice, r"[,;]|(?<=\)) and ")]
        for choice in split_outside(line, r"(?<=[)0-9]),? or |(?<=touch) or ")
    ]


def _attack(text: str, ranged: bool) -> tuple[int, Action]:
    # A bow's Strength rating is already in its damage.
    found = _ATTACK.fullmatch(re.sub(r"^(?:and|or) | ?[(\[]\+[0-9]+ Str[a-z ]*[)\]]", "", text))
    count = int(found["count"] or 1) if found else 1
    if not found or count > MAX_COUNT or re.search(r".[+-][0-9]|[()]", found["name"]):
        return 1, unread("Attack", text)
    name, hit = title(found["name"], count), (found["hit"] or "").lower()
    if re.match(r"[^(]*\)", hit):
        return 1, unread(name, text)
    # Some books put the critical range last: "1d6+2 plus poison/19-20".
    hit = re.sub(r"^([^ /]+)( plus [^/]+)((?:/[0-9x×-]+)+)$", r"\1\3\2", hit)
    damage, rest = _damage(hit, name.lower())
    if not found["bonuses"]:
        if damage and name.lower() in ("swarm", "troop"):  # These hit without a roll.
            return 1, _with_riders(Action(name, damage=damage), rest)
        return 1, unread(name, text)
    to_hit, *further = map(int, found["bonuses"].replace(" ", "").split("/"))
    if len(further) + 1 == count:  # "2 swords +6/+6" gives a bonus for each.
        count = 1
    is_touch = re.search(r"\b(?:touch|rays?)\b", f"{name} {found['how']}".lower())
    attack = Action(
        name,
        to_hit=to_hit,
        further=tuple(further),
        ranged=ranged,
        against="touch" if is_touch else "ac",
        damage=damage,
        qualities=_qualities(name.lower()),
    )
    return count, _with_riders(attack, rest)


def _with_riders(attack: Action, riders: list[str]) -> Action:
    """Those that have figures, such as "1d4 Con drain", are left to the GM to roll."""
    if not riders:
        return attack
    rolled = tuple(words for words in riders if re.search("[0-9]", words))
    return replace(attack, about=f"A hit also brings: {', '.join(riders)}.", unread=rolled)


@lru_cache(maxsize=1024)
def _qualities(name: str) -> tuple[str, ...]:
    return tuple(one for one, sign in _QUALITIES.items() if re.search(sign, name))


@lru_cache(maxsize=1024)
def _weapon_type(name: str) -> str:
    return next((kind for kind, sign in _WEAPONS.items() if re.search(f"(?:{sign})s?$", name)), "")


def _damage(hit: str, weapon: str) -> tuple[tuple[Damage, ...], list[str]]:
    """The hit points that it costs, and the rest, such as "grab" or "1d4 Con drain"."""
    parts: list[Damage] = []
    rest = []
    for text in split_outside(hit, r",? (?:plus|and) |[,;] (?!1[0-9]-20)| ?\+ ?(?=[0-9]+d)"):
        found = _DAMAGE.fullmatch(text)
        kind = (found["early"] or found["type"] or "") if found else ""
        kind = "" if kind == "damage" else kind
        if not found or (kind and kind not in TYPES):
            rest.append(text)
            continue
        dice, kind = found["dice"].replace(" ", ""), kind or ("" if parts else _weapon_type(weapon))
        parts.append(Damage(dice, kind, None, int(found["threat"] or 20), int(found["times"] or 2)))
    return tuple(parts), rest


def special_attack(text: str) -> Action:
    """Dice with a save, as a breath has, can be rolled. Any other is kept as words."""
    name, _, detail = text.partition("(")
    detail = detail.removesuffix(")")
    lowered = detail.lower()
    wait = re.search(r"every ([0-9]+(?:d[0-9]+)?) rounds", lowered)
    amounts = re.findall(
        rf"({DICE})(?: ([a-z]+))?", lowered.replace(wait[0], "") if wait else lowered
    )
    found = _SAVE.search(lowered)
    save = None
    if found:
        ability, dc = found["save"] or found["first"], int(found["dc"] or found["last"])
        save = Save(save_name(ability), dc, "half" in lowered)
    kind = name.strip().lower()
    if kind == "trample" and (dc_alone := re.search("dc ?([0-9]{1,2})", lowered)):
        save = Save("ref", int(dc_alone[1]), True)
    is_plain = len(amounts) == 1 and amounts[0][1] in (*TYPES, "", "damage")
    if not is_plain or not (save or kind in ("constrict", "rend")):
        return noted(name or text, detail)
    dice, dealt = amounts[0]
    uses = re.search("([0-9]{1,2})/day", lowered)
    return Action(
        title(name),
        "action" if save else "free",
        damage=(Damage(dice.replace(" ", ""), dealt if dealt in TYPES else ""),),
        save=save,
        cooldown=f"{wait[1]}r" if wait else "",
        uses=int(uses[1]) if uses else 0,
        about=detail,
    )
