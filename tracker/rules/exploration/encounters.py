"""Places, their tables, and the answers to an encounter that begin no fight."""

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.events.time import ChecksSet, Ignored, PlaceEntered, WorldLoaded
from tracker.model.intents.time import (
    DrawEncounter,
    GoToPlace,
    Ignore,
    LoadWorld,
    MakeCheck,
    Redraw,
    SetChecks,
)
from tracker.model.pending import CheckDue, Encounter, LastLightOut, TimerRang
from tracker.model.refusals import ClockStopped, NotNow, Refused
from tracker.model.world import World
from tracker.rules.draft import Draft, handles
from tracker.rules.exploration import checks


def go_to(draft: Draft, intent: GoToPlace) -> None:
    bring(draft, intent.brings)
    if intent.place:
        draft.places = draft.places | {intent.key: intent.place}
    if intent.key != draft.exploration.place:
        draft.exploration = replace(draft.exploration, place=intent.key, since_check=0)
        draft.drop_pending(lambda item: isinstance(item, CheckDue))
        if not draft.place.outdoors:
            draft.clock = replace(draft.clock, journey_left=0)
            draft.exploration = replace(draft.exploration, pursuers=None)
    for member in draft.company if draft.place.board else ():
        draft.update(replace(member, upkeep=replace(member.upkeep, missed_meals=0)))
    draft.emit(PlaceEntered(draft.place))


@handles
def load(draft: Draft, intent: LoadWorld) -> None:
    merge(draft, intent.world)
    bring(draft, intent.brings)
    draft.emit(WorldLoaded(intent.world, intent.from_file, intent.report))


def bring(draft: Draft, world: World) -> None:
    """Take in what the game's pack has kept until it was wanted."""
    if world.tables:
        merge(draft, world)


def merge(draft: Draft, world: World) -> None:
    draft.places = draft.places | world.places
    draft.tables = draft.tables | world.tables
    draft.monsters = draft.monsters | world.monsters
    draft.drop_unused_monsters()


@handles
def set_checks(draft: Draft, intent: SetChecks) -> None:
    draft.exploration = replace(draft.exploration, ask_checks=intent.ask)
    draft.emit(ChecksSet(intent.ask))


def _refuse_a_second_encounter(state: State) -> None:
    if isinstance(state.question, Encounter):
        raise Refused(ClockStopped(state.question))


@handles
def make_check(draft: Draft, intent: MakeCheck) -> None:
    _refuse_a_second_encounter(draft)
    if asked := draft.first_pending(CheckDue):
        draft.resolve(asked)
    elif not checks.odds_now(draft).chance:
        raise Refused(NotNow("no checks here"))
    checks.check(draft)


@handles
def draw(draft: Draft, intent: DrawEncounter) -> None:
    _refuse_a_second_encounter(draft)
    bring(draft, intent.brings)
    checks.draw(draft, intent.table)


def waiting(state: State) -> Encounter:
    question = state.question
    if not isinstance(question, Encounter):
        raise Refused(ClockStopped(question) if question else NotNow("no encounter"))
    return question


def take_encounter(draft: Draft) -> Encounter:
    """The encounter that is waiting, which is then no longer pending."""
    encounter = waiting(draft)
    draft.resolve(encounter)
    return encounter


@handles
def ignore(draft: Draft, intent: Ignore) -> None:
    question = draft.question
    if isinstance(question, CheckDue | TimerRang | LastLightOut):
        draft.resolve(question)
        draft.emit(Ignored(question))
    else:
        draft.emit(Ignored(take_encounter(draft)))


@handles
def redraw(draft: Draft, intent: Redraw) -> None:
    checks.draw(draft, take_encounter(draft).table)
