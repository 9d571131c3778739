"""Open5e's second API, and its fixtures, which spread a creature over four files."""

from collections import Counter, defaultdict
from typing import Any

from tracker.importers.reading import figures
from tracker.importers.reading.actions import KINDS
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record
from tracker.model.action import Action, Kind
from tracker.model.monster import Monster
from tracker.notation.challenge import dex_modifier
from tracker.notation.defences import PHYSICAL
from tracker.notation.plurals import counted
from tracker.notation.saves import FULL_NAMES

_CREATURE = "api_v2.creature"
# Each model's rows go into their parent under the key that the API uses. Children come first.
_PARTS = {
    "api_v2.creatureactionattack": "attacks",
    "api_v2.creatureaction": "actions",
    "api_v2.creaturetrait": "traits",
}
_ACTION_TYPES: dict[str, Kind] = {
    "ACTION": "action",
    "BONUS_ACTION": "bonus",
    "REACTION": "reaction",
    "LEGENDARY_ACTION": "legendary",
    "LAIR_ACTION": "lair",
}
_SKILL = "skill_bonus_"
_NONMAGICAL = {
    "damage_resistances": "nonmagical_attack_resistance",
    "damage_immunities": "nonmagical_attack_immunity",
}


def recognises(record: Record) -> bool:
    return record.get("model") in (_CREATURE, *_PARTS) or (
        "key" in record and "ability_scores" in record
    )


def read(records: list[Record], intake: Intake) -> None:
    joined: defaultdict[str, defaultdict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))

    def with_parts(record: Record) -> Record:
        fields = record.unwrapped("fields")
        parts = joined.pop(str(record.get("pk")), None)
        return Record(fields.data | parts, record.place) if parts else fields

    for model, key in _PARTS.items():
        for record in records:
            if record.get("model") == model:
                part = with_parts(record)
                joined[str(part.get("parent"))][key].append(part.data)
    if not joined and any(record.get("model") == _CREATURE for record in records):
        intake.notes.append(
            "These Open5e creatures have no actions. Import CreatureAction.json and "
            "CreatureTrait.json together with Creature.json."
        )
    for record in records:
        if record.get("model") not in tuple(_PARTS):  # A list as a model cannot be hashed.
            intake.take(with_parts(record), _monster)
    orphans = Counter(key for parts in joined.values() for key, rows in parts.items() for _ in rows)
    intake.left_out += [
        f"Open5e fixtures: {counted(count, key[:-1])} of creatures that are not in these files. "
        "Import Creature.json and CreatureAction.json with them."
        for key, count in orphans.items()
    ]


def _monster(record: Record) -> Monster:
    scores = figures.by_full_name(record.child("ability_scores")) or figures.by_full_name(
        record, "ability_score_{}"
    )
    saves = record.child("saving_throws").data or {
        name: record.get(f"saving_throw_{name}") for name in FULL_NAMES
    }
    bonus = record.number("initiative_bonus")
    defences = record.unwrapped("resistances_and_immunities")
    skills = {
        key.removeprefix(_SKILL): value
        for key, value in record.data.items()
        if value is not None and key.startswith(_SKILL)
    }
    speeds = record.unwrapped("speed")
    senses = {sense: record.get(f"{sense}_range") for sense in figures.SENSES}
    actions = sorted(record.children("actions"), key=lambda a: a.number("order_in_statblock") or 0)
    return Monster(
        name=record.text("name"),
        hp=record.number("hit_points") or 0,
        hit_dice=figures.dice_in(record.text("hit_dice")),
        ac=record.number("armor_class"),
        initiative_bonus=dex_modifier(scores) if bonus is None else bonus,
        scores=scores,
        saves=figures.saves_from(saves.items()),
        skills=figures.skills_in(record.get("skill_bonuses") or skills),
        cr=record.text("challenge_rating") or record.text("challenge_rating_decimal"),
        xp=record.number("experience_points") or record.number("experience_points_integer") or 0,
        size=figures.size_from(record.text("size")),
        type=record.text("type"),
        speed=figures.distances({speed: speeds.get(speed) for speed in figures.SPEEDS}),
        senses=figures.distances(senses | {"passive perception": record.get("passive_perception")}),
        **figures.background(record),
        defences=figures.defences_from(
            record, [_defence_text(defences, key) for key in figures.DEFENCE_KEYS]
        ),
        actions=(
            *(
                Action(one.text("name"), "trait", text=one.text("desc"))
                for one in record.children("traits")
            ),
            *sorted(map(_action, actions), key=lambda one: KINDS.index(one.kind)),
        ),
    )


def _defence_text(record: Record, key: str) -> str:
    text = record.text(f"{key}_display") or record.text(key)
    if key not in _NONMAGICAL or record.get(_NONMAGICAL[key]) is not True or "magical" in text:
        return text
    others = [kind for kind in text.lower().split(", ") if kind not in PHYSICAL]
    return f"{', '.join(others)}; nonmagical"


def _action(entry: Record) -> Action:
    kind = _ACTION_TYPES.get(entry.text("action_type").upper(), "action")
    limits = entry.child("usage_limits")
    limit = (limits.text("type") or entry.text("uses_type")).upper()
    number = limits.number("param") or entry.number("uses_param") or 0
    rolled = limit in ("RECHARGE", "RECHARGE_ON_ROLL") and number
    rests = limit.startswith("RECHARGE") and not rolled
    daily = number if limit == "PER_DAY" else 0
    attacks = entry.children("attacks")
    return Action(
        entry.text("name"),
        kind,
        to_hit=attacks[0].number("to_hit_mod") if attacks else None,
        recharge=number if rolled else 0,
        uses=1 if rests else daily,
        back="short" if rests else "dawn",
        cost=(entry.number("legendary_action_cost") or 1) if kind == "legendary" else 1,
        text=entry.text("desc"),
    )
