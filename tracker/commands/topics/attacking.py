"""Rolling a monster's attacks and anyone's saves."""

from msgspec.structs import replace

from tracker.commands.arguments import amounts, plain
from tracker.commands.arguments.creatures import Some, any_targets, some_of_them, targets, who
from tracker.commands.arguments.manner import manner
from tracker.commands.arguments.reading import Missing, Reading, Stage, declare
from tracker.commands.context import Context
from tracker.commands.registry import Topic, example_of
from tracker.commands.taking import taking
from tracker.commands.topics.health import who_saved
from tracker.errors import TrackerError
from tracker.model.action import TWO_HANDED, Action
from tracker.model.campaign import Campaign
from tracker.model.intents.base import Ids, Manner
from tracker.model.intents.fights import (
    AnswerSaves,
    ApplyOutcome,
    Attack,
    Cast,
    DefineAction,
    Dismiss,
    RollChecks,
    RollSaves,
)
from tracker.model.intents.health import UseFeature
from tracker.model.pending import Outcome, SaveDue
from tracker.notation.damage import TypedDamage, read_typed_damage
from tracker.notation.dice import number
from tracker.notation.names import matching, pick
from tracker.notation.saves import Save, save_name
from tracker.notation.values import ABILITIES
from tracker.rules.creatures import armour, repertoire
from tracker.rules.effects import features

command = Topic("Attacks and saves")


def _action_names(state: Campaign, ids: Ids) -> list[str]:
    own = [action for id in ids[:1] for action in repertoire.actions_of(state, state.creatures[id])]
    return list(dict.fromkeys(action.name for action in (*own, *state.rules.mechanics.actions)))


@command(
    "attack",
    "Take an action, for one or many of a kind. total= is a player's roll. Harm waits for apply.",
    "attack Ogre Rollo greatclub",
)
def attack(
    context: Context,
    attackers: Ids = targets(living=True, usage="WHO"),
    ids: Ids = targets(living=True),
    action: str = plain.phrase("[ACTION]", lambda r: _action_names(r.state, r.subjects)),
    how: Manner = manner("[adv|dis] [+N|-N] [near|far] [with=NAMES] [without=NAMES]"),
    totals: tuple[str, ...] | None = plain.list_option("total", "N"),
) -> Attack | Cast:
    state = context.state
    own = [found.name for found in repertoire.actions_of(state, state.creatures[attackers[0]])]
    names = own if matching(action, own) else _action_names(state, attackers)
    name = pick(action, names, "action") if action and names else ""
    called = tuple(number(total, "total=") for total in totals or ())
    return replace(taking(context, attackers, ids, name, how), totals=called)


@command(
    "action",
    "Give anyone an attack. Without hit=, their class gives the bonus. off takes it away.",
    'action Rollo Axe hit=7 dmg="1d12+4 slashing" attacks=2',
)
def action_(
    context: Context,
    ids: Ids = targets(),
    name: str = plain.name("NAME", "a name"),
    hit: str | None = plain.option("hit", "N[/N...]"),
    dmg: str | None = plain.option("dmg", "DAMAGE"),
    count: int | None = plain.figure("attacks", 1, 20),
    ranged: bool = plain.flag("ranged"),
    touch: bool = plain.flag("touch"),
    two_handed: bool = plain.flag(TWO_HANDED),
    off: bool = plain.flag("off"),
) -> DefineAction:
    if off:
        return DefineAction(ids, Action(name))
    if not dmg:
        raise Missing("its damage")
    bonuses = [number(text, "hit=", -100, 100) for text in (hit or "0").split("/")[:20]]
    bonuses = [bonuses[0]] * ((count or 1) - len(bonuses)) + bonuses
    typed = read_typed_damage(amounts.spaced(dmg), amounts.damage_types(context.state))
    action = Action(
        name,
        to_hit=bonuses[0],
        further=tuple(bonuses[1:]),
        damage=typed.parts,
        qualities=(*typed.qualities, TWO_HANDED) if two_handed else typed.qualities,
        ranged=ranged,
        against="touch" if touch else "ac",
    )
    return DefineAction(ids, action, own_bonus=hit is None)


def _skills(reading: Reading) -> list[str]:
    return [*reading.state.rules.mechanics.skills, *ABILITIES]


def _skill_and_dc() -> tuple[str, int | None]:
    def read(reading: Reading) -> tuple[str, int | None]:
        reading.flag("dc")
        dc = reading.matching(r"(?:dc)?([0-9]+)")
        if not reading.words:
            raise Missing("a skill or an ability")
        skill = pick(save_name(reading.phrase()), _skills(reading), "skill or ability")
        return skill, number(dc[1], "A DC", 0, 1000) if dc else None

    return declare("SKILL|ABILITY [DC]", read, choices=_skills)


@command(
    "skill",
    "Roll checks. Stealth is set against passive scores, and with ambush surprises the unaware.",
    "skill foes stealth",
)
def skill(
    context: Context,
    ids: Ids = targets(living=True),
    what: tuple[str, int | None] = _skill_and_dc(),
    how: Manner = manner(),
    ambush: bool = plain.flag("ambush"),
) -> RollChecks:
    return RollChecks(ids, *what, how, ambush)


@command(
    "save",
    "Roll saves for half damage, or with none for no damage. With no DC, the save that is due.",
    "save foes dex 15 8d6 fire",
)
def save(
    context: Context,
    ids: Ids = any_targets(living=True),
    against: Save | None = amounts.any_save(),
    damage: TypedDamage = amounts.damage("[AMOUNT TYPE]"),
    takes_none: bool = plain.flag("none"),
    how: Manner = manner(),
    verdict: str = plain.keyword("pass", "fail"),
) -> RollSaves | AnswerSaves:
    if not against:
        return AnswerSaves(_saves_due(context, ids), verdict == "pass" if verdict else None, how)
    if verdict:
        raise TrackerError(f"{verdict} answers a save that is due. For damage, use dmg and half=.")
    return RollSaves(ids, replace(against, half=not takes_none), damage, how)


def _saves_due(context: Context, ids: Ids) -> Ids:
    """The first of each of these creatures; or with none named, the first of all."""
    if ids:
        due = [item for item in context.state.pending if isinstance(item, SaveDue)]
        firsts = {item.owner: item.id for item in reversed(due)}
        found = tuple(firsts[id] for id in ids if id in firsts)
    else:
        first = context.first_due(lambda item: isinstance(item, SaveDue))
        found = (first.id,) if first else ()
    if not found:
        raise TrackerError(f"No save is due. For a new one give its DC: {example_of('save')}")
    return found


def _hit_numbers(key: str) -> tuple[int, ...]:
    def read(reading: Reading) -> tuple[int, ...]:
        word = reading.word(key)
        return tuple(number(piece, f"{key}=", 1) for piece in word.pieces) if word else ()

    return declare(f"[{key}=N,...]", read, Stage.ANYWHERE)


@command(
    "apply",
    "Land all that waits. half= says who saved; skip= and halve= number hits; ac= rejudges.",
)
def apply(
    context: Context,
    half: Some = some_of_them("half", "[half=TARGETS]"),
    skipped: tuple[int, ...] = _hit_numbers("skip"),
    halved: tuple[int, ...] = _hit_numbers("halve"),
    ac_text: str | None = plain.option("ac", "N"),
) -> ApplyOutcome:
    state, saved = context.state, None
    if half is not None and (outcome := state.first_pending(Outcome)):
        saved = who_saved(state, half, tuple(dict.fromkeys(hit.target for hit in outcome.hits)))
    ac = None if ac_text is None else number(ac_text, "ac=", -1000, 1000)
    if ac is not None and ac_text and not ac_text[0].isdecimal():
        return ApplyOutcome(saved, skipped, halved, ac_change=ac)
    return ApplyOutcome(saved, skipped, halved, armour.ascending(state.rules, ac))


@command("resist", "Use a Legendary Resistance on the save just failed.", "resist dragon")
def resist(context: Context, id: int = who()) -> UseFeature:
    return UseFeature(id, features.LEGENDARY_RESISTANCE)


@command("dismiss", "Drop the damage or spell that is waiting, or else the first reminder.")
def dismiss(context: Context) -> Dismiss:
    item = context.first_due(lambda item: item.can_be_dismissed)
    if not item:
        raise TrackerError("Nothing is waiting.")
    return Dismiss(item.id)
