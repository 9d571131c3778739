"""Why the rules have refused, and what to do about it."""

import re

from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.dispatch import ByType
from tracker.model.refusals import (
    Cannot,
    CannotCast,
    CannotSpend,
    ClockStopped,
    DifferentAttacks,
    Hindered,
    Immune,
    NameTaken,
    NobodyWouldBenefit,
    NoFigureToShift,
    NoSuchFeature,
    NoSuchRest,
    NotNow,
    OutOfRange,
    OutOfSupply,
    PastLimit,
    Reason,
    Refused,
    ResistanceNeedsAmount,
    RestUnderWay,
    TriggersLoop,
    UnknownDamageType,
    UsesLeft,
)
from tracker.notation.plurals import counted, possessive
from tracker.notation.text import listed, quoted
from tracker.views.phrases.creatures import hit_dice_summary, names_of
from tracker.views.phrases.pending import question_text
from tracker.views.phrases.time import bar_reason, by_when, rest_title

_NOT_NOW = {
    "foes in doubt": "No foes are here. If the notes mean {perhaps}, type: stock {perhaps}.",
    "not in a fight": "That is done after a rest, and not in a fight.",
    "gone": "That creature has left the table.",
    "dealt with": "Someone else has dealt with that.",
    "empty table": "Nobody is on the table. Add someone first, as in: add goblin x4",
    "no fight": "There is no fight. Begin one with fight.",
    "already fighting": "A fight is under way. Newcomers join it; end finishes it.",
    "fight holds time": "A fight is under way: next moves its time, and end finishes it.",
    "empty room": "This room has no creatures. Give it some: stock 2 goblins",
    "room cleared": "This room's creatures have been met already.",
    "room looted": "This room's treasure has been taken already.",
    "no treasure": "There is no treasure here. Name what they take: loot 84 gp, a silver ring",
    "cannot afford": "The party has not got that much. purse shows what it has.",
    "too little to share": "That is too little to give each of them any.",
    "milestones": "This campaign goes by milestones. To count XP again: milestones off",
    "first turn": "This is the fight's first turn.",
    "nobody is up": "Nobody is up.",
    "no foes standing": "No foes are standing, so there is no morale to check.",
    "no outcome": "No damage is waiting. Roll some with attack.",
    "no encounter": "No encounter is waiting.",
    "no checks here": "Nothing wanders in {place}. encounter draws one anyway.",
    "no evasion": "Under {rules} there is no roll to get away from this. ignore lets it pass.",
    "too late to evade": "A party that is surprised or caught cannot get away.",
    "no party": "There is no party to rest. Add a character: add Rollo pc hp=20",
    "no rest": "No rest is under way. To stop partway through one, begin it as: rest long for=3h",
    "nothing to resume": "There is nothing to resume.",
    "nothing to stop": "No rest is under way, and the clock is not stopped.",
    "no watches": "No rest of {rules} has watches.",
    "no split pools": "Under {rules} a monster keeps one pool.",
    "no care": "Under {rules} long-term care changes nothing.",
    "needs verdict": "That save has no DC, so say pass or fail.",
    "same or benched": "Name two different creatures, neither of them on the bench.",
    "ongoing too long": "Damage or healing each round can last an hour at most.",
}
_CANNOT = {
    "down": "{name} is {status}.",
    "cannot concentrate": "{name} is {status}, and cannot concentrate.",
    "not dying": "{name} is {status}, not dying.",
    "no death save": "{name} is {status}, and has no death save to make.",
    "not their turn": "It is not {whose} turn.",
    "not waiting": "{name} is neither delaying nor ready.",
    "own turn": "{name} can step in only during someone else's turn.",
    "reacted": "{name} has used its reaction, until its next turn.",
    "no attacks": "{name} has no stat block with attacks. Give it one with action, or use dmg.",
    "bench unchanged": "{name} is {benched} on the bench.",
    "no hit dice": "{name} has no Hit Dice. Give some with set, such as hd=3d8.",
    "too few hit dice": "{name} has too few Hit Dice left: {hit_dice}.",
    "above maximum": "{whose} maximum is {maximum}. Give max= as well.",
    "gain unknown": "Say what {name} gains: a hit die, such as d8, or hp=5.",
    "watches twice": "{name} can stand only one watch a night.",
    "no save number": "{name} has no number for that save. Give one, as in: save {name} poison 12",
    "no spell dc": "{name} has no spell DC. Give one with set, such as dc=13.",
    "own form": "{name} is in its own form.",
    "secret changes hp": "That changes {whose} own hit points, so it cannot be a secret.",
}
_LIMITS = {
    "creatures": "The table holds at most {:,} creatures.",
    "work": "That would take more than {:,} rolls and changes, the limit for one command. "
    "Nothing has changed. Let the time pass in shorter steps, or act on fewer creatures.",
    "watches": "A night has only {:,} watches.",
}
_REST_UNDER_WAY = {
    "rest": "The {} is paused: resume it or stop it.",
    "time": "The {} is paused: resume it, stop it or interrupt it.",
    "rules": "That changes the {} under way. Finish it or stop it.",
}

_ADD_FORCE = " Add force to override."
_ADD_FREE = " Add free to cast it without a slot."

narrates = ByType()


class Overridable(TrackerError):
    """A refusal that the GM may override."""

    def __init__(self, message: str, reason: Reason) -> None:
        super().__init__(message)
        self.reason = reason


def refusal_text(state: Campaign, reason: Reason) -> str:
    return str(narrates.functions[type(reason)](state, reason))


def refusal_error(state: Campaign, refused: Refused, may_force: bool = True) -> TrackerError:
    text = refusal_text(state, refused.reason)
    if refused.can_force and may_force:
        return Overridable(text + _ADD_FORCE, refused.reason)
    return TrackerError(text)


def for_keys(text: str, keys: str) -> str:
    """A refusal as it reads where no word can be added, and these keys override it."""
    text = re.sub(r"Add level=([0-9]+) for a higher one", r"+ raises it to level \1", text)
    text = text.replace(_ADD_FREE + _ADD_FORCE, f" {keys} casts it without a slot.")
    return text.replace(_ADD_FORCE, f" {keys} does it anyway.")


@narrates
def _(state: Campaign, reason: NotNow) -> str:
    return _NOT_NOW[reason.why].format(
        place=state.exploration.place,
        rules=state.rules.name,
        perhaps=", ".join(state.here.in_doubt if state.here else ()),
    )


@narrates
def _(state: Campaign, reason: Cannot) -> str:
    creature = reason.creature
    return _CANNOT[reason.why].format(
        name=creature.name,
        whose=possessive(creature.name),
        status=creature.status,
        benched="already" if creature.benched else "not",
        hit_dice=hit_dice_summary(creature),
        maximum=creature.max_hp,
    )


@narrates
def _(state: Campaign, reason: TriggersLoop) -> str:
    loop = f"more than {reason.depth} deep, at {reason.effect}"
    return f"Triggers set each other off {loop}, so nothing was done."


@narrates
def _(state: Campaign, reason: Hindered) -> str:
    return f"{reason.creature.name} cannot do that: {reason.cause}."


@narrates
def _(state: Campaign, reason: NoFigureToShift) -> str:
    return f"{reason.creature.name} has no {reason.key} to change. Give it without a sign."


@narrates
def _(state: Campaign, reason: PastLimit) -> str:
    return _LIMITS[reason.what].format(reason.limit)


@narrates
def _(state: Campaign, reason: OutOfRange) -> str:
    return f"{reason.key}={reason.value} is above the maximum, {reason.highest}."


@narrates
def _(state: Campaign, reason: NameTaken) -> str:
    return f"Only one creature can be named {quoted(reason.name)}."


@narrates
def _(state: Campaign, reason: ClockStopped) -> str:
    text = question_text(state, reason.question)
    return f"The clock has stopped. {text}" if reason.holds_time else text


@narrates
def _(state: Campaign, reason: Immune) -> str:
    verb = "is" if len(reason.creatures) == 1 else "are"
    return f"{names_of(reason.creatures)} {verb} immune to being {reason.condition}."


@narrates
def _(state: Campaign, reason: UnknownDamageType) -> str:
    return f'There is no damage type {quoted(reason.name)}. Did you mean "{reason.nearest}"?'


@narrates
def _(state: Campaign, reason: ResistanceNeedsAmount) -> str:
    return f"In this game a resistance takes off an amount. Give it, as in {reason.type}:10."


@narrates
def _(state: Campaign, reason: DifferentAttacks) -> str:
    both = f"{reason.first.name} and {reason.other.name}"
    return f"{both} have different attacks, so each kind needs its own command."


@narrates
def _(state: Campaign, reason: NoSuchFeature) -> str:
    return f"{reason.creature.name} has no {reason.name}."


@narrates
def _(state: Campaign, reason: UsesLeft) -> str:
    name, feature = reason.creature.name, reason.feature
    if reason.regaining:
        return f"{name} has spent no use of {feature.name}, so there is none to regain."
    return f"{name} has {counted(feature.left, 'use')} of {feature.name} left."


@narrates
def _(state: Campaign, reason: CannotCast) -> str:
    name, spell, level = reason.creature.name, reason.spell, reason.level
    if reason.why == "unknown":
        return f"{spell} is not among {possessive(name)} spells."
    if reason.why == "too low":
        return f"{spell} is a spell of level {level} for {name}, and cannot be cast lower."
    if reason.why == "totals":
        takes = f"one figure, or one for each of its {level} types" if level > 1 else "one figure"
        return f"total= takes {takes}, for a spell that rolls damage or healing."
    higher = f" Add level={reason.higher} for a higher one." if reason.higher else ""
    return f"{name} has no slot of level {level} left.{higher}{_ADD_FREE}"


@narrates
def _(state: Campaign, reason: OutOfSupply) -> str:
    return f"The party has no {reason.name} left."


@narrates
def _(state: Campaign, reason: NoSuchRest) -> str:
    ways = [*(f"rest {kind}" for kind in state.rules.rests.kinds), "a time, as in rest 10m"]
    return f"{state.rules.name} has no {reason.kind} rest. Try {listed(ways, 'or')}."


@narrates
def _(state: Campaign, reason: RestUnderWay) -> str:
    return _REST_UNDER_WAY[reason.against].format(rest_title(state, reason.kind))


@narrates
def _(state: Campaign, reason: NobodyWouldBenefit) -> str:
    reasons = (f"{rester.name} {bar_reason(state, bar)}" for rester, bar in reason.bars)
    lifts = [bar.lifts for _, bar in reason.bars if bar.lifts is not None]
    earliest = f" The earliest it can begin is {by_when(state, min(lifts))}." if lifts else ""
    return f"No {rest_title(state, reason.kind)} yet: {listed(reasons, most=3)}.{earliest}"


@narrates
def _(state: Campaign, reason: CannotSpend) -> str:
    return f"{reason.creature.name} {why_no_hit_dice(state, reason)}."


def why_no_hit_dice(state: Campaign, reason: CannotSpend) -> str:
    title = rest_title(state, reason.rest)
    match reason.why:
        case "no rest":
            return "can spend Hit Dice only when a rest has just ended"
        case "no benefit":
            return f"did not get the benefit of this {title}"
        case "no hp":
            return "needs at least 1 HP to spend Hit Dice"
        case "allowance":
            more = counted(reason.allowance, "more Hit Die", "more Hit Dice")
            allowed = f"only {more}" if reason.allowance else "no more Hit Dice"
            return f"may spend {allowed} after this {title}"
        case "no supply":
            supply = state.rules.rests.kinds[reason.rest].spend_uses
            return f"needs a use of the {supply}, and none is left"
        case "unhurt":
            return "is at full HP"
