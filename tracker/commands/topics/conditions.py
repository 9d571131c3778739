"""Conditions and other effects."""

import re
from typing import cast

from msgspec.structs import replace

from tracker.commands import blows
from tracker.commands.call import Call, number
from tracker.commands.registry import Topic
from tracker.rules import conditions, endings, rest_benefits, stats
from tracker.rules.creature import CONCENTRATING, Condition, Creature, Until
from tracker.rules.durations import HOUR
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Damage, Save
from tracker.rules.text import did_you_mean, listed, pick, quoted, starting_with
from tracker.rules.values import ABILITIES

command = Topic("Conditions")

EXHAUSTION = "exhaustion"
UNTILS = ("start", "end", "save", "short", "long", "extended")
# Damage or healing each round has to be counted round by round, so it cannot run for years.
LONGEST_ONGOING = HOUR


@command(
    "cond TARGETS CONDITION [DURATION] [until=start:WHO|end:WHO|save|short|long|extended] "
    "[by=WHO] [save=ABILITY:DC] [edge=start] [dmg=DICE] [type=KIND] [heal=DICE] [drain=N] "
    "[str=-N] [rests=N] [secret]",
    "Give a condition of any name. by= ties it to someone's concentration.",
    "cond Ogre poisoned 3r",
    "condition",
)
def cond(call: Call) -> None:
    creatures, draft = call.targets(living=True), call.draft
    first = call.take("a condition")
    secret, length = call.flag("secret"), call.duration()
    call.words.insert(0, first)
    figure = next((one for one in call.words if re.match(r"[-.]?[0-9]", one.plain)), None)
    name = _spelt(call.name("a condition"))
    if name.lower() in (*draft.rules.game.conditions, CONCENTRATING):
        name = name.lower()
    if level := re.fullmatch(rf"{EXHAUSTION}(?: ([0-9]))?", name.lower()):
        if secret:
            raise TrackerError("Exhaustion changes a character's own numbers, so it is no secret.")
        _exhaust(call, creatures, int(level[1]) if level[1] else None, length)
        return
    if figure:
        raise TrackerError(
            f"{quoted(figure.text)} is not understood there. A duration comes last, like 3r or "
            "10m, and a name with a number in it goes in double quotes."
        )
    condition = _described(call, Condition(name, secret=bool(secret)))
    call.done()
    if condition.damage or condition.healing:
        if length and length > LONGEST_ONGOING:
            raise TrackerError("Damage or healing each round can last an hour at most.")
        length = length or LONGEST_ONGOING
    immune = [one for one in creatures if name.lower() in one.defences.conditions]
    if immune and (draft.force or len(immune) == len(creatures)):
        verb = "is" if len(immune) == 1 else "are"
        draft.refuse(f"{listed(one.name for one in immune)} {verb} immune to being {name}.")
        immune = []
    for one in creatures:
        if one in immune:
            draft.tell_of(one, f"immune to being {name}.", False)
        else:
            own_turn = condition.until in ("start", "end") and not condition.who
            given = replace(condition, who=one.id) if own_turn else condition
            conditions.give(draft, one.id, given, length)


def _spelt(name: str) -> str:
    return CONCENTRATING if name.lower() == "concentration" else name


def _exhaust(call: Call, creatures: list[Creature], level: int | None, length: int | None) -> None:
    if length:
        raise TrackerError("Exhaustion has levels, and no duration. Rest takes it away.")
    for one in creatures:
        rest_benefits.exhaust(call.draft, one.id, one.exhaustion + 1 if level is None else level)


def _described(call: Call, condition: Condition) -> Condition:
    if text := call.option("until"):
        edge, _, who = text.partition(":")
        until = cast(Until, pick(edge, UNTILS, "until="))
        if who and until not in ("start", "end"):
            raise TrackerError(f"until={until} takes no name. A save is like save=con:13.")
        whose = call.one(call.resolve([who])).id if who else None
        condition = replace(condition, until=until, who=whose)
    if text := call.option("save"):
        if condition.until not in (None, "save"):
            raise TrackerError("Give save= or another until=, not both.")
        condition = replace(condition, until="save", save=read_save(call, text))
    if text := call.option("edge"):
        condition = replace(condition, edge=pick(text, ("start", "end"), "edge="))
    if word := call.word("by"):
        caster = call.one(call.resolve(word.pieces))
        if caster.down:
            raise TrackerError(f"{caster.name} is {caster.status}, and cannot concentrate.")
        condition = replace(condition, by=caster.id)
    if text := call.option("dmg"):
        kind = call.option("type")
        kind = blows.damage_type(call.state, kind.lower()) if kind else ""
        condition = replace(condition, damage=Damage(blows.amount(text), kind))
    if text := call.option("heal"):
        condition = replace(condition, healing=blows.amount(text))
    losses = {one: abs(lost) for one in ABILITIES if (lost := call.figure(one, -99, 99))}
    rests = call.figure("rests", 1, 100)
    if rests and condition.until in ("start", "end", "save"):
        raise TrackerError("rests= goes with until=short, long or extended.")
    until_ = condition.until or ("extended" if rests else None)
    drain = call.figure("drain") or 0
    return replace(condition, losses=losses, drain=drain, rests=rests or 1, until=until_)


def read_save(call: Call, text: str) -> Save:
    found = re.fullmatch(r"([a-z]+)[ :]?(?:dc ?)?([0-9]+)", text.lower())
    if not found:
        raise TrackerError(f"{quoted(text)} is not a save. Give an ability and a DC, as con:13.")
    names = stats.save_names(call.draft.rules)
    named = [name for name in names if found[1].startswith(name)]
    return Save(named[0] if named else pick(found[1], names, "save"), number(found[2], "A DC"))


@command("clear TARGETS HELD|all", "End a condition, or all of them.", "clear Ogre poisoned")
def clear(call: Call) -> None:
    creatures, draft = call.targets(), call.draft
    word = _spelt(call.name("a condition"))
    held = {one.name.casefold(): one.name for who in creatures for one in who.conditions}
    held |= {EXHAUSTION: EXHAUSTION} if any(one.exhaustion for one in creatures) else {}
    found = starting_with(word, held.values())
    if word.lower() == "all" and "all" not in held:
        wanted = set(held) - {EXHAUSTION}
    elif found:
        wanted = {pick(word, found, "condition").casefold()}
    else:
        who = creatures[0].name if len(creatures) == 1 else "None of them"
        lack = "is not" if len(creatures) == 1 else "is"
        raise TrackerError(f"{who} {lack} {quoted(word)}.{did_you_mean(word, held.values())}")
    for one in creatures if EXHAUSTION in wanted else ():
        if one.exhaustion:
            rest_benefits.exhaust(draft, one.id, 0)
    endings.end(draft, creatures, lambda one: one.name.casefold() in wanted)
