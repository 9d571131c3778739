"""Conditions and other effects."""

import re
from typing import cast

from msgspec.structs import replace

from tracker.commands.arguments import amounts, own_modifiers, plain
from tracker.commands.arguments.creatures import (
    Some,
    creature_names,
    only,
    some_of_them,
    targets,
    who,
)
from tracker.commands.arguments.reading import Choices, Missing, Reading, Stage, declare
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.definition import Until
from tracker.model.effect import CONCENTRATING, EXHAUSTION, Duration, Edge, Effect
from tracker.model.intents.base import Ids
from tracker.model.intents.health import ClearEffects, Exhaust, GiveEffect, TakeForm
from tracker.notation.damage import check_amount, read_typed_damage
from tracker.notation.names import did_you_mean, pick, starting_with
from tracker.notation.saves import read_save
from tracker.notation.text import quoted, valid_name
from tracker.rules.creatures import held

command = Topic("Conditions")

_UNTILS = ("start", "end", "save", "short", "long", "extended")


def condition_names(state: Campaign) -> list[str]:
    """The game's, then any other that someone has, and then the rest that the rules define."""
    had = {
        effect.name: None for creature in state.creatures.values() for effect in creature.effects
    }
    defined = (name for name, known in state.rules.effects.items() if known.kind != "trait")
    return list(dict.fromkeys([*state.rules.game.conditions, *had, *defined]))


def first_condition_from(state: Campaign, start: str) -> str:
    """The one that these letters stand for; empty if none does."""
    known = starting_with(start, state.rules.game.conditions)
    if not known or (known[0] != start and held.defined_as(state.rules, start)):
        known = starting_with(start, condition_names(state))
    return known[0] if known else ""


def has_a_figure(state: Campaign, name: str) -> bool:
    definition = held.definition_of(state.rules, name)
    return name.lower() == EXHAUSTION or bool(definition and definition.counter)


def _spelt(name: str) -> str:
    return CONCENTRATING if name.lower() == "concentration" else name


def _counted(state: Campaign, name: str) -> tuple[str, str]:
    """A counter's name, and the figure after it if there is one."""
    head, _, figure = name.lower().rpartition(" ")
    return (
        (head, figure)
        if re.fullmatch("[0-9]{1,2}", figure) and has_a_figure(state, head)
        else (name, "")
    )


def _condition() -> str:
    def read(reading: Reading) -> str:
        if not reading.words:
            raise Missing("a condition")
        figure = next((word for word in reading.words if re.match(r"[-.]?[0-9]", word.plain)), None)
        is_signed = reading.words[0].plain.startswith(("-", "+"))
        name = _spelt(valid_name(reading.phrase()))
        if is_signed and not figure:
            raise TrackerError("A condition has no sign. To end one, use clear.")
        if figure and not _counted(reading.state, name)[1].isdecimal():
            raise TrackerError(
                f"{quoted(figure.text)} is not understood there. A duration comes last, like 3r or "
                "10m, and a name with a number in it goes in double quotes."
            )
        rules = reading.state.rules
        is_known = name.lower() in (*rules.game.conditions, CONCENTRATING) or has_a_figure(
            reading.state, name
        )
        return name.lower() if is_known else name

    return declare("CONDITION", read, choices=lambda r: condition_names(r.state), begins_name=True)


def _ending() -> Duration:
    def read(reading: Reading) -> Duration:
        duration = Duration()
        if text := reading.option("until"):
            edge, _, who = text.partition(":")
            until = cast(Until, pick(edge, _UNTILS, "until="))
            if who and until not in ("start", "end"):
                raise TrackerError(f"until={until} takes no name. A save is like save=con:13.")
            duration = Duration(
                until=until, who=only(reading.context.resolve([who])) if who else None
            )
        if text := reading.option("save"):
            if duration.until not in (None, "save"):
                raise TrackerError("Give save= or another until=, not both.")
            duration = Duration(
                until="save",
                save=read_save(
                    text,
                    amounts.save_choices(reading),
                    not reading.state.rules.mechanics.saves_are_targets,
                ),
            )
        if text := reading.option("edge"):
            duration = replace(duration, edge=cast(Edge, pick(text, ("start", "end"), "edge=")))
        if rests := reading.figure("rests", 1, 100):
            if duration.until in ("start", "end", "save"):
                raise TrackerError("rests= goes with until=short, long or extended.")
            duration = replace(duration, rests=rests, until=duration.until or "extended")
        return duration

    usage = (
        "[until=start:WHO|end:WHO|save|short|long|extended] [save=ABILITY:DC] "
        "[edge=start] [rests=N]"
    )
    values: dict[str, Choices] = {
        "until": lambda _: ("start:", "end:", *_UNTILS[2:]),
        "edge": lambda _: ("start", "end"),
    }
    return declare(usage, read, Stage.ANYWHERE, values=values)


def _workings() -> Effect:
    """All but its name and its duration."""

    def read(reading: Reading) -> Effect:
        caster, dice, kind = reading.word("by"), reading.option("dmg"), reading.option("type")
        source = reading.word("from")
        healing, drain = reading.option("heal"), reading.figure("drain")
        typed = f"{amounts.spaced(dice or '')} {kind or ''}"
        parts = (
            read_typed_damage(typed, amounts.type_choices(reading)).parts if dice or kind else ()
        )
        if len(parts) > 1:
            raise TrackerError("A condition deals one amount of one type. Give a second for more.")
        return Effect(
            "",
            by=only(reading.context.resolve(caster.pieces)) if caster else None,
            secret=bool(reading.flag("secret")),
            damage=parts[0] if parts else None,
            healing=check_amount(healing) if healing else "",
            drain=drain or 0,
            source=only(reading.context.resolve(source.pieces)) if source else None,
            escape=reading.figure("escape", 1, 1000) or 0,
            count=reading.figure("count", 0, 1000) or 0,
            losses=own_modifiers.losses(reading),
            modifiers=own_modifiers.modifiers(reading),
            defences=own_modifiers.defences(reading),
        )

    usage = (
        "[by=WHO] [from=WHO] [dmg=DICE] [type=KIND] [heal=DICE] [drain=N] [escape=DC] [count=N] "
        "[ac|hit|saves|damage|checks|str=+N] [resist=TYPES] [secret]"
    )
    return declare(
        usage,
        read,
        Stage.ANYWHERE,
        values={"by": creature_names, "from": creature_names, "type": amounts.type_choices},
    )


@command(
    "cond",
    "Give a condition of any name. by= ties it to someone's concentration.",
    "cond Ogre poisoned 3r",
    "condition",
)
def cond(
    context: Context,
    ids: Ids = targets(living=True),
    name: str = _condition(),
    length: str = amounts.rolled_duration(),
    ending: Duration = _ending(),
    workings: Effect = _workings(),
) -> GiveEffect | Exhaust:
    name, figure = _counted(context.state, name)
    if name.lower() != EXHAUSTION:
        effect = replace(workings, name=name, duration=ending, count=int(figure or workings.count))
        if not held.defined_as(context.state.rules, name):
            from tracker.commands.taking import as_its_spell_gives

            effect, length = as_its_spell_gives(context, effect, length, ids[0])
        return GiveEffect(ids, effect, length)
    if workings.secret:
        raise TrackerError("Exhaustion changes a character's own numbers, so it is no secret.")
    if length or ending != Duration() or workings != Effect(""):
        raise TrackerError("Exhaustion has levels, and no duration. Rest takes it away.")
    return Exhaust(ids, int(figure) if figure else None)


def _held(state: Campaign, ids: Ids) -> list[str]:
    creatures = [state.creatures[id] for id in ids]
    names = {
        effect.name.casefold(): effect.name for creature in creatures for effect in creature.effects
    }
    if any(creature.health.exhaustion for creature in creatures):
        names[EXHAUSTION] = EXHAUSTION
    return list(names.values())


@command("clear", "End a condition, or all of them.", "clear Ogre poisoned")
def clear(
    context: Context,
    ids: Ids = targets(),
    word: str = plain.name(
        "HELD|all", "a condition", lambda r: [*_held(r.state, r.subjects), "all"]
    ),
) -> ClearEffects:
    word, had = _spelt(word), _held(context.state, ids)
    if word.lower() == "all" and "all" not in map(str.casefold, had):
        return ClearEffects(ids, tuple(had))
    if found := starting_with(word, had):
        name = pick(word, found, "condition")
        return ClearEffects(ids, (name,), exhaustion=name == EXHAUSTION)
    who = f"{context.state.creatures[ids[0]].name} is not" if len(ids) == 1 else "None of them is"
    raise TrackerError(f"{who} {quoted(word)}.{did_you_mean(word, had)}")


@command(
    "form",
    "Take a monster's shape, or leave it. With by= it is a spell's doing, and the mind goes too.",
    "form Svara wolf",
)
def form(
    context: Context,
    id: int = who(),
    name: str = plain.name("MONSTER|off", "a monster"),
    caster: Some = some_of_them("by", "[by=WHO]"),
) -> TakeForm:
    monster = None if name.lower() == "off" else context.catalog.find(name)
    return TakeForm(id, monster, only(caster) if caster and caster != "all" else None)
