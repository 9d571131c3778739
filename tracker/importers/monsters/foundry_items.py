"""A Foundry actor's items, written out as the sentences of a stat block."""

import html
import re
from typing import Any

from tracker.importers.monsters.foundry_actor import Actor, system_of
from tracker.importers.reading.record import Record
from tracker.notation.saves import FULL_NAMES
from tracker.notation.text import quoted, tidy
from tracker.notation.values import ABILITIES

_SECTIONS = {
    "action": "actions",
    "bonus": "bonus_actions",
    "reaction": "reactions",
    "legendary": "legendary_actions",
    "mythic": "mythic_actions",
    "lair": "lair_actions",
}
_PERIODS = {"day": "Day", "dawn": "Day", "lr": "Day", "sr": "Short Rest"}
_ROLL = re.compile(r"\[\[/?([a-z]*) ?([^\[\]]*)\]\](?:\{([^{}]*)\})?")
_LINK = re.compile(r"[@&]\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_NAMES: dict[str, str] = dict(zip(ABILITIES, map(str.title, FULL_NAMES), strict=True))


def sections(actor: Actor) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for item in actor.items:
        if item.text("type") in ("weapon", "feat"):
            key, name, text = _Item(actor, item).entry()
            if name.lower() not in ("legendary actions", "lair actions") or "DC" in text:
                found.setdefault(key, []).append([name, text])
    texts = " ".join(text for held in found.values() for _, text in held).lower()
    spells = [item for item in actor.items if item.text("type") == "spell"]
    if unlisted := [one for one in spells if one.text("name").lower() not in texts]:
        found["spells"] = _spell_list(actor, unlisted)
    return found


def _spell_list(actor: Actor, spells: list[Record]) -> list[str]:
    lists: dict[str, list[str]] = {}
    for spell in spells:
        system = system_of(spell)
        level, uses = system.number("level") or 0, actor.total(system.child("uses").text("max"))
        mode = system.text("method") or system.child("preparation").text("mode")
        slots = actor.system.child("spells").child(f"spell{level}")
        count = slots.number("override") or slots.number("max") or slots.number("value") or 1
        ending = {1: "st", 2: "nd", 3: "rd"}.get(level, "th")
        heading = f"{level}{ending} level ({count} slots)"
        if uses or not level or mode in ("atwill", "innate"):
            heading = f"{uses}/day each" if uses else "At will"
        lists.setdefault(heading, []).append(spell.text("name").lower())
    to_hit = actor.proficiency + actor.bonus("spell")
    return [
        f"Its spellcasting ability is {_NAMES.get(actor.casts_with)} (spell save DC "
        f"{8 + to_hit}, {to_hit:+} to hit with spell attacks).",
        *(f"{heading}: {', '.join(names)}" for heading, names in lists.items()),
    ]


class _Item:
    """Up to version 3 an item holds its own figures. From version 4 its activities do."""

    def __init__(self, actor: Actor, item: Record) -> None:
        self.actor, self.name, self.system = actor, item.text("name"), system_of(item)
        self.is_weapon = item.text("type") == "weapon"
        held = self.system.child("activities")
        self.activities = [held.child(key) for key in held.data]
        by_type = {one.text("type"): one for one in reversed(self.activities)}
        old = self.system.text("actionType")
        self.attack = by_type.get("attack") or (self.system if old.endswith("ak") else None)
        has_save = self.system.child("save").text("ability")
        self.save = by_type.get("save") or (self.system if has_save else None)
        self.main = self.attack or self.save or next(iter(self.activities), self.system)
        how = self.main.child("attack").child("type")
        self.is_ranged = old[:1] == "r" or how.text("value") == "ranged"
        self.is_spell = old.endswith("sak") or how.text("classification") == "spell"
        self.magic = self.system.number("magicalBonus") or 0

    @property
    def ability(self) -> str:
        if chosen := self.main.child("attack").text("ability") or self.system.text("ability"):
            return chosen
        marks = self.system.items("properties")
        if "fin" in marks or any(isinstance(one, dict) and one.get("fin") for one in marks):
            return max(("str", "dex"), key=self.actor.bonus)
        if self.is_spell:
            return "spell"
        return "dex" if self.is_ranged else "str"

    def entry(self) -> tuple[str, str, str]:
        activation = self.main.child("activation")
        key = _SECTIONS.get(activation.text("type"), "actions" if self.attack else "traits")
        cost = activation.number("value") or activation.number("cost") or 1
        limits = [f"Costs {cost} Actions"] if key == "legendary_actions" and cost > 1 else []
        name = self.name if "(" in self.name else self.name + self._limits(limits)
        return key, name, self._text()

    def _limits(self, limits: list[str]) -> str:
        for uses in (self.system.child("uses"), self.main.child("uses")):
            back = next(iter(uses.children("recovery")), uses) if self.activities else uses
            period = back.text("period") or uses.text("per")
            if period == "recharge":
                limits.append(f"Recharge {back.text('formula') or 6}-6")
            elif period in _PERIODS and (count := self.actor.total(uses.text("max"))):
                limits.append(f"{count}/{_PERIODS[period]}")
        if face := self.system.child("recharge").number("value"):
            limits.append(f"Recharge {face}-6")
        daily = self.actor.system.child("resources").child("legres").number("max")
        if daily and self.name.lower() == "legendary resistance":
            limits = [f"{daily}/Day"]
        return f" ({'; '.join(dict.fromkeys(limits))})".replace("6-6", "6") if limits else ""

    def _text(self) -> str:
        text = re.sub(r"</p>|<br ?/?>|</li>", "\n", self.system.child("description").text("value"))
        text = html.unescape(
            re.sub("<[^<>]*>", lambda tag: " " if "strong" in tag[0] else "", text)
        )
        text = _LINK.sub(lambda link: link[2] or link[1].split(" ")[0], text)
        text = _ROLL.sub(self._spelt_out, text)
        text = "\n".join(filter(None, map(tidy, text.split("\n"))))
        text = re.sub(
            r" (?=[.,])|,(?= ?,)|(?<=saving throw) saving throw|(?<=damage) damage", "", text
        )
        stated = re.search(r"([+-][0-9]+) to hit|Attack Roll: ([+-][0-9]+)", text)
        if self.attack and not stated:
            return f"{self._attack()}. Hit: {self._damage(self.attack)}.\n{text}".strip()
        if self.attack and stated and int(stated[1] or stated[2]) != self._to_hit():
            self.actor.record.remarks.append(
                f"{self.name} is {self._to_hit():+} to hit in Foundry, but its text is followed."
            )
        if self.save and not self.attack and not re.search("DC ?[0-9]", text):
            damage = self._damage(self.save)
            is_half = self.save.child("damage").text("onSave") == "half" or "half" in text
            half = ", or half as much damage on a successful one" if is_half else ""
            taking = f", taking {damage} on a failed save{half}" if damage else ""
            return f"The target must make a {self._save()}{taking}.\n{text}".strip()
        return text

    def _spelt_out(self, roll: re.Match[str]) -> str:
        kind, words, label = roll.groups("")
        if label:
            return label
        if kind == "attack" and self.attack:
            return self._attack() if "extended" in words else f"{self._to_hit():+}"
        if kind == "damage" and (own := re.match(r"([0-9][0-9d+ -]*)(?:type=)?([a-z]*)", words)):
            return f"{self.actor.total(own[1])} ({own[1].strip()}) {own[2]}"
        if kind == "damage":
            chosen = re.search(r"activity=(\w+)", words)
            source = self.system.child("activities").child(chosen[1]) if chosen else self.main
            return ("Hit: " if "extended" in words else "") + self._damage(source)
        if kind == "save" and (own := re.search(r"([a-z]{3})[a-z]* (?:dc=)?([0-9]+)", words)):
            return f"DC {own[2]} {_NAMES.get(own[1], own[1])} saving throw"
        if kind == "save" and self.save:
            return self._save()
        if kind == "lookup" and words.startswith("@name"):
            return self.actor.record.text("name").lower()
        if kind == "lookup" and words.startswith("@save.dc") and self.save:
            return self._save().split()[1]
        if kind == "lookup" and "legact" not in words:
            self.actor.record.remarks.append(f"{self.name}: {quoted(roll[0])} was not filled in.")
        if kind == "item":
            key = words.strip(". ")
            return next((i.text("name") for i in self.actor.items if i.get("_id") == key), key)
        return words

    def _to_hit(self) -> int:
        attack = self.main.child("attack")
        extra = self.actor.total(
            attack.text("bonus") or self.system.text("attackBonus"), self.ability
        )
        if attack.get("flat"):
            return extra
        if self.system.get("proficient") not in (0, False):
            extra += self.actor.proficiency
        return self.actor.bonus(self.ability) + extra + self.magic

    def _attack(self) -> str:
        far = self.system.child("range")
        reach = f"reach {far.text('reach') or 5}"
        if self.is_ranged:
            reach = "range " + "/".join(filter(None, (far.text("value"), far.text("long"))))
        way = ("Ranged" if self.is_ranged else "Melee") + (" Spell" if self.is_spell else " Weapon")
        return f"{way} Attack: {self._to_hit():+} to hit, {reach} ft., one target"

    def _save(self) -> str:
        assert self.save
        save = self.save.child("save")
        ability = next(map(str, save.items("ability")), "")
        if self.activities:
            by, flat = save.child("dc").text("calculation"), save.child("dc").text("formula")
        else:
            by, flat = save.text("scaling").replace("flat", ""), save.text("dc")
        dc = 8 + self.actor.proficiency + self.actor.bonus(by) if by else self.actor.total(flat)
        return f"DC {dc} {_NAMES.get(ability, ability)} saving throw"

    def _damage(self, source: Record) -> str:
        damage, base = source.child("damage"), self.system.child("damage").child("base")
        parts = [_part(source, one) for one in damage.items("parts")]
        is_weapon_hit = source is self.attack and self.is_weapon
        if is_weapon_hit and damage.get("includeBase") and (own := _part(source, base.data))[0]:
            adds = "d" in own[0] and "@mod" not in own[0]
            parts.insert(0, (f"{own[0]}+@mod" if adds else own[0], own[1]))
        words = []
        for at, (formula, kind) in enumerate(parts):
            formula += f"+{self.magic}" if self.magic and is_weapon_hit and not at else ""
            dice = self.actor.filled(formula, self.ability)
            terms = re.findall(r"[+-]?[^+-]+", dice)
            flat = sum(int(term) for term in terms if term.lstrip("+-").isdecimal())
            rolled = "".join(term for term in terms if not term.lstrip("+-").isdecimal())
            dice = f"{rolled}{flat:+}" if flat else rolled
            amount = f"{self.actor.total(dice)} ({dice})" if rolled else flat
            words.append(f"{amount} {kind} damage")
        return " plus ".join(words)


def _part(source: Record, part: object) -> tuple[str, str]:
    """Its formula and its type."""
    if isinstance(part, list) and len(part) == 2:
        return str(part[0]), str(part[1] or "")
    one = source.part(part, "a part of the damage")
    dice = (
        f"{one.text('number') or 1}d{one.text('denomination')}" if one.get("denomination") else ""
    )
    formula = "+".join(filter(None, (dice, one.text("bonus"))))
    if one.child("custom").get("enabled"):
        formula = one.child("custom").text("formula")
    return formula, next(map(str, one.items("types")), "")
