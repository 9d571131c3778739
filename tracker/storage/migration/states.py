"""A campaign's state in format 1, and what it is in the present format.

A key that format 1 did not have is passed on, so that the new types refuse it by name.
"""

import re
from collections.abc import Callable, Collection
from copy import copy
from typing import Any, Self, TypeVar

import msgspec
from msgspec.structs import replace

from tracker.model.calendar import Calendar
from tracker.model.campaign import (
    Campaign,
    Clock,
    Combat,
    Dice,
    Exploration,
    LastIds,
    Light,
    Rest,
    Timer,
    id_among,
    monsters_in_use,
)
from tracker.model.creature import Creature
from tracker.model.monster import Monster
from tracker.model.pending import AnyPending
from tracker.model.ruleset import RuleSet
from tracker.model.world import Band, Place, Table
from tracker.packs.game_packs import layered, merged, supplied
from tracker.rules.creatures import armour, stat_blocks

Json = dict[str, Any]
T = TypeVar("T")

ITEM_FIELDS = ("creatures", "blocks", "prepared", "places", "tables")
_UNCHANGED = {
    "calendar": Calendar,
    "order": tuple[int, ...],
    "rest": Rest | None,
    "watches": tuple[tuple[int, ...], ...],
    "lights": tuple[Light, ...],
    "timers": tuple[Timer, ...],
    "supplies": dict[str, int],
}
# The flat keys that have become a group: its old keys, with any new name after a colon.
_GROUPS = {
    "dice": (Dice, "seed thrown"),
    "clock": (Clock, "now activity step:wait"),
    "exploration": (
        Exploration,
        "place ask_checks since_check toil:seconds_explored repose:seconds_rested",
    ),
}
_CREATURE_GROUPS = {
    "health": "base_max pools status temp_hp:temp nonlethal exhaustion successes failures wakes "
    "scorched:regeneration_off counts:waited split sizes body_die shelved_max:former_max",
    "stats": "ac bonus:initiative_bonus level xp morale scores saves defences",
    "appearance": "hidden alias",
    "initiative": "initiative:score fixed",
    "upkeep": "rested ate missed_meals",
}
_DURATION = "began ends point counted until who armed rests save edge"
_GAINED_BY_GAME = "evasion animals"
_GAINED_BY_MEETING = "sleepers sleepers-for by-charisma"
_PENDING = ("questions", "offer", "reminders", "spending", "broken")
_KNOWN = {*_UNCHANGED, *_PENDING, "rules", "combat", "last_id", "heard"}
_KNOWN |= {key.partition(":")[0] for _, keys in _GROUPS.values() for key in keys.split()}


def _convert(value: object, kind: type[T]) -> T:
    return msgspec.convert(value, kind, str_keys=True)


def _take(old: Json, keys: str) -> Json:
    """Take these keys out of `old`, under their new names."""
    pairs = (key.partition(":") for key in keys.split())
    return {new or key: old.pop(key) for key, _, new in pairs if key in old}


class States:
    """Parts of format 1 are put in one action at a time. Only what they touch is converted."""

    def __init__(self) -> None:
        self.current: Campaign | None = None
        self._fields: Json = {}
        self._creatures: Json = {}
        self._rules: RuleSet | None = None
        self._blocks: dict[str, str] = {}  # The id of each stat block, by its old key.
        # Every stat block met so far. A copy shares it, so that ids hold through all the history.
        self._monsters: dict[str, Monster] = {}

    def copy(self) -> Self:
        twin = copy(self)
        twin._fields, twin._blocks = dict(self._fields), dict(self._blocks)
        twin._creatures = dict(self._creatures)
        return twin

    def put(self, parts: Json) -> Campaign:
        items: dict[str, Json] = {}
        for key, value in parts.items():
            field, slash, item = key.partition("/")
            if slash and field in ITEM_FIELDS:
                items.setdefault(field, {})[item] = value
            elif key in _KNOWN:
                self._fields[key] = value
            else:
                raise ValueError(f"it has an unknown field `{key}`")
        new = self._new_fields(parts.keys())
        self._rules = new.get("rules", self._rules)
        self._creatures |= items.get("creatures", {})
        if "rules" in parts:  # What a low AC means depends on them.
            items["creatures"] = self._creatures
        new |= self._new_items(items)
        campaign = replace(self.current, **new) if self.current else Campaign(**new)
        if items or "questions" in parts:
            used = monsters_in_use(campaign)
            campaign = replace(campaign, monsters={id: self._monsters[id] for id in sorted(used)})
        self.current = campaign
        return campaign

    def _new_fields(self, changed: Collection[str]) -> Json:
        old, new = self._fields, {}
        for name, kind in _UNCHANGED.items():
            if name in changed:
                new[name] = msgspec.convert(old[name], kind, str_keys=True)
        for name, (group, keys) in _GROUPS.items():
            if any(key.partition(":")[0] in changed for key in keys.split()):
                new[name] = msgspec.convert(_take(dict(old), keys), group)
        if "rules" in changed:
            new["rules"] = _rule_set(old["rules"])
        if "combat" in changed:
            combat = old["combat"] and {k: v for k, v in old["combat"].items() if k != "shown"}
            new["combat"] = combat and _convert(combat, Combat)
        if any(key in changed for key in (*_PENDING, "last_id")):
            pending = new["pending"] = self._pending(old)
            new["last_ids"] = _convert(
                {"creature": old.get("last_id", 0), "pending": len(pending)}, LastIds
            )
        return new

    def _new_items(self, items: dict[str, Json]) -> Json:
        for key, block in items.pop("blocks", {}).items():
            if block:
                self._blocks[key] = self._monster_id(block)
        converters: dict[str, Callable[[Any], object]] = {
            "creatures": self._creature,
            "prepared": lambda bands: _convert(self._bands(bands), tuple[Band, ...]),
            "places": lambda place: _convert(place, Place),
            "tables": self._table,
        }
        new = {}
        for field, changed in items.items():
            held = new[field] = dict(getattr(self.current, field, {}))
            for name, value in changed.items():
                id = int(name) if field == "creatures" else name
                if value is None:
                    held.pop(id, None)
                else:
                    held[id] = converters[field](value)
        return new

    def _monster_id(self, block: Json) -> str:
        monster = _convert(block, Monster)
        id = id_among(self._monsters, monster)
        self._monsters.setdefault(id, monster)
        return id

    def _bands(self, bands: list[Json]) -> list[Json]:
        return [band | {"monster": self._monster_id(band["monster"])} for band in bands]

    def _table(self, table: Json) -> Table:
        rows = [row | {"bands": self._bands(row.get("bands", []))} for row in table["rows"]]
        return _convert(table | {"rows": rows}, Table)

    def _creature(self, old: Json) -> Creature:
        old = dict(old)
        new: Json = {group: _take(old, keys) for group, keys in _CREATURE_GROUPS.items()}
        pc, ally, block = old.pop("pc", False), old.pop("ally", False), old.pop("block", "")
        new["side"] = "pc" if pc else "ally" if ally else "foe"
        new["monster"] = block and self._blocks[block]
        new["effects"] = [_effect(dict(condition)) for condition in old.pop("conditions", ())]
        if not new["appearance"].get("hidden"):
            new["appearance"]["label"] = new["appearance"].get("alias") or old["name"]
        creature = _convert(new | old, Creature)
        stats, monster = creature.stats, self._monsters.get(creature.monster)
        if monster:
            stats = replace(
                stats,
                traits=stat_blocks.traits_of(monster),
                figures=stat_blocks.figures_of(monster),
            )
        if self._rules:
            stats = replace(stats, ac=armour.ascending(self._rules, stats.ac))
        return replace(creature, stats=stats)

    def _pending(self, old: Json) -> tuple[AnyPending, ...]:
        items = [
            self._question(question) | {"stops_clock": True}
            for question in old.get("questions", ())
        ]
        if offer := old.get("offer"):
            items.append(_outcome(dict(offer)))
        items += [_reminder(dict(reminder)) for reminder in old.get("reminders", ())]
        for key, kind in (("spending", "hit-dice"), ("broken", "broken-rest")):
            if item := old.get(key):
                items.append(item | {"kind": kind, "rest": item["kind"]})
        numbered = [item | {"id": id} for id, item in enumerate(items, 1)]
        return _convert(numbered, tuple[AnyPending, ...])

    def _question(self, old: Json) -> Json:
        if old["kind"] != "encounter":
            return _worded(old["text"]) | {"owner": old.get("who")}
        new = dict(old["encounter"])
        text, bands = new.pop("text"), self._bands(new.get("bands", []))
        return new | {"kind": "encounter", "omen": "" if bands else text, "bands": bands}


def _rule_set(old: Json) -> RuleSet:
    """They gain what format 1 could not say. All that it could say stays, house rules included."""
    name = _convert(old, RuleSet).game.name
    book = dict(layered(name, "game")["game"])
    gained = _take(book, _GAINED_BY_GAME)
    gained["meeting"] = _take(dict(book["meeting"]), _GAINED_BY_MEETING)
    return _convert(old | supplied(name) | {"game": merged(gained, old["game"])}, RuleSet)


def _effect(old: Json) -> Json:
    duration = _take(old, _DURATION)
    return old | {"duration": duration}


def _worded(text: str) -> Json:
    """Format 1 kept only the words of these."""
    if found := re.fullmatch(r"Timer: (.*)\.", text):
        return {"kind": "timer", "name": found[1]}
    if found := re.fullmatch(r"The (.*) has burned out, and it was the last light\.", text):
        return {"kind": "light", "name": found[1]}
    if found := re.fullmatch(r"Encounter check: .* ([0-9]+)-in-([0-9]+)\.", text):
        return {"kind": "check", "chance": int(found[1]), "die": int(found[2])}
    return {"kind": "dying"}


def _reminder(old: Json) -> Json:
    kind, text, new = old.pop("kind"), old.pop("text"), _take(old, "at:since who:owner")
    if kind in ("concentration", "save"):
        new |= {
            "kind": "save",
            "keeps": kind == "concentration",
            **_take(old, "condition:effect save"),
        }
    elif kind == "morale":
        new |= {"kind": "morale", "half_down": "half" in text}
    else:
        new |= _worded(text)
    return old | new


def _outcome(old: Json) -> Json:
    """Its text is like `Goblin 1's Scimitar`, and the players' is the same with ` lands.` after."""
    attackers, _, action = old.pop("text").partition("'s ")
    seen, public = "", old.pop("public", "").removesuffix(" lands.")
    while public and "'s " in action and not public.endswith(f"'s {action}"):
        more, _, action = action.partition("'s ")  # The attacker's own name has an 's in it.
        attackers += f"'s {more}"
    seen = public.removesuffix(f"'s {action}")
    names = {"attackers": [attackers] if action else [], "seen_attackers": [seen] if seen else []}
    return old | names | {"kind": "outcome", "action": action}
