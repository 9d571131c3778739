"""Named abilities with uses."""

from collections.abc import Callable
from typing import cast

from tracker.commands.arguments import plain
from tracker.commands.arguments.creatures import targets, who
from tracker.commands.arguments.reading import Missing, Reading, Stage, declare
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.commands.taking import taking
from tracker.model.intents.base import Ids, Manner
from tracker.model.intents.fights import Attack, Cast
from tracker.model.intents.health import DefineFeatures, RegainFeature, UseFeature
from tracker.notation.dice import number
from tracker.notation.names import pick, starting_with
from tracker.notation.values import Back
from tracker.rules.creatures import classes, repertoire

command = Topic("Abilities")

_RETURNS = ("short", "long", "extended", "dawn", "turn", "never")


def _back(usage: str) -> Back | None:
    def read(reading: Reading) -> Back | None:
        word = reading.option("back") or reading.flag(*_RETURNS)
        return cast(Back, pick(word, _RETURNS, "back=")) if word else None

    return declare(usage, read, Stage.ANYWHERE, values={"back": lambda _: _RETURNS})


def _uses() -> int:
    def read(reading: Reading) -> int:
        if not reading.last_words(1):
            raise Missing("a number of uses" if reading.words else "a name")
        return number(reading.words.pop().text, "The uses", 0, 1000)

    return declare("USES", read, Stage.LAST)


@command(
    "ability",
    "Give an ability with uses, and say when they return. 0 uses takes it away.",
    "ability Rollo Rage 3 long",
)
def ability(
    context: Context,
    ids: Ids = targets(),
    name: str = plain.name("NAME", "a name"),
    uses: int = _uses(),
    back: Back | None = _back(f"[{'|'.join(_RETURNS)}]"),
) -> DefineFeatures:
    return DefineFeatures(ids, {name: uses}, back)


@command("slots", "Give spell slots, from level 1 up.", "slots Svara 4 3 2")
def slots(
    context: Context,
    ids: Ids = targets(),
    text: str = plain.phrase("N..."),
    back: Back | None = _back("[short]"),
) -> DefineFeatures:
    counts = [number(count, "Slots", 0, 99) for count in text.replace(",", " ").split()]
    if not 1 <= len(counts) <= 10:
        raise Missing("a number for each spell level, up to ten")
    return DefineFeatures(ids, {f"Slot {level}": n for level, n in enumerate(counts, 1)}, back)


def _feature_names(reading: Reading) -> list[str]:
    return [
        held.name for id in reading.subjects[:1] for held in reading.state.creatures[id].features
    ]


def _usable_names(reading: Reading) -> list[str]:
    state, names = reading.state, _feature_names(reading)
    for id in reading.subjects[:1]:
        names += classes.conditions_on_use(state.rules, state.creatures[id])
        names += [
            a.name for a in repertoire.all_actions(state, state.creatures[id]) if a.kind != "trait"
        ]
    return list(dict.fromkeys(names))


def _name_and_count(choices: Callable[[Reading], list[str]]) -> tuple[str, int]:
    """A closing number is a count, unless it is part of the name, as in Slot 2."""

    def read(reading: Reading) -> tuple[str, int]:
        times, names = reading.matching(r"x([0-9]+)"), choices(reading)
        if not (text := reading.phrase()):
            raise Missing("an ability")
        head, _, tail = text.rpartition(" ")
        if head and tail.isdecimal() and not times and not starting_with(text, names):
            name = pick(head, names, "ability")
            if head[-1].isdecimal() or not name[-1].isdecimal():
                return name, number(tail, "The count", 1)
        return pick(text, names, "ability"), number(times[1], "The count", 1) if times else 1

    return declare("ABILITY [N]", read, choices=choices)


@command(
    "use",
    "Spend uses of an ability and bring its effect, or take an action that has no target.",
    "use Rollo Rage",
)
def use(
    context: Context, id: int = who(), what: tuple[str, int] = _name_and_count(_usable_names)
) -> UseFeature | Attack | Cast:
    actions = repertoire.all_actions(context.state, context.state.creatures[id])
    if any(action.name == what[0] and (action.casts or action.summons) for action in actions):
        return taking(context, (id,), (), what[0], Manner())
    return UseFeature(id, *what)


@command("regain", "Get uses back.", "regain Rollo Rage")
def regain(
    context: Context, id: int = who(), what: tuple[str, int] = _name_and_count(_feature_names)
) -> RegainFeature:
    return RegainFeature(id, *what)
