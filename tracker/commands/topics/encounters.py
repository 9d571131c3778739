"""Places, encounter checks, and the answers to an encounter."""

from msgspec.structs import replace

from tracker.commands.call import Call, number
from tracker.commands.guards import answered, waiting
from tracker.commands.registry import Topic
from tracker.rules import checks, fights
from tracker.rules.campaign import Encounter
from tracker.rules.durations import span
from tracker.rules.errors import TrackerError
from tracker.rules.text import counted, listed, pick
from tracker.rules.world import Odds, Place, World

command = Topic("Places and encounters")


def _odds(odds: Odds) -> str:
    return f"{odds} every {span(odds.every)}, table {odds.table}" if odds.chance else "no checks"


def describe(place: Place) -> str:
    parts = [_odds(place.day)]
    if place.night != place.day:
        parts.append(f"by night {_odds(place.night)}")
    if place.resting_day != place.day:
        parts.append(f"resting {_odds(place.resting_day)}")
    if place.resting_night not in (place.night, place.resting_day):
        parts.append(f"resting by night {_odds(place.resting_night)}")
    return f"{place.name}: {'; '.join(parts)}."


def _merge(call: Call, added: World) -> None:
    from tracker.library.worlds import check_world

    world = World(call.state.places | added.places, call.state.tables | added.tables)
    check_world(world)
    call.draft.set(places=world.places, tables=world.tables)


@command(
    "place [PLACE] [chance=1-in-6] [every=DURATION] [table=TABLE] [KEY=VALUE...]",
    "Go to a place; with settings, make or change it. Alone, it lists them.",
    "place barricaded",
)
def place(call: Call) -> None:
    state = call.state
    if not call.words:
        call.say(*map(describe, state.places.values()))
        return
    name = call.name("a place")
    key = name.lower() if call.options else pick(name, state.places, "place")
    if call.options:
        from tracker.library.places import edit_place

        settings, call.options = {k: word.text for k, word in call.options.items()}, {}
        _merge(call, World(places={key: edit_place(name, settings, state.places.get(key))}))
    if key != state.place:
        stale = tuple(one for one in state.questions if one.kind != "check")
        call.draft.set(place=key, since_check=0, questions=stale)
    call.draft.tell(f"Place, {describe(call.state.places[key])}")


@command(
    'table [TABLE] ["ROW; ROW..."]',
    "Make or replace an encounter table, show one, or list them.",
    'table woods "1-3 2d4 goblins; 4-5 an ogre; 6 omen: distant drums"',
    free_text=True,
)
def table(call: Call) -> None:
    from tracker.library.tables import read_table

    state = call.state
    if not call.words:
        call.say(f"Tables: {listed(state.tables, most=200)}.")
        return
    name = call.take("a name").text
    if call.words:
        finder, game = call.session.finder(state), state.rules.game.name
        made = read_table(name, call.text("its rows"), finder, game)
        _merge(call, World(tables={made.name.lower(): made}))
        call.draft.tell(f"Table {made.name}: {made.dice}, {counted(len(made.rows), 'row')}.")
        return
    shown = state.tables[pick(name, state.tables, "table")]
    call.say(f"{shown.name}, {shown.dice}:")
    call.say(*(f"{r.low}{f'-{r.high}' * (r.high > r.low)} {r.text}" for r in shown.rows))
    call.say(*(f"From level {level}: {other}." for level, other in shown.by_level.items()))


@command("load FILE", "Read places and tables from a file.", "load marsh.toml", uses_files=True)
def load(call: Call) -> None:
    from tracker.library.worlds import read_world

    state, path = call.state, call.path()
    call.done()
    known = World(state.places, state.tables)
    added = read_world(path, call.session.finder(state), state.rules.game.name, known)
    _merge(call, added)
    names = [*(f"place {key}" for key in added.places), *(f"table {key}" for key in added.tables)]
    call.draft.tell(f"Loaded {listed(names)}.")


@command("checks roll|ask", "Who rolls encounter checks: the tracker, or you.", "checks ask")
def checks_(call: Call) -> None:
    ask = pick(call.take("roll or ask").text, ("roll", "ask"), "way of checking") == "ask"
    call.draft.set(ask_checks=ask)
    call.draft.tell(f"{'The GM' if ask else 'The tracker'} rolls the encounter checks.")


@command("check", "Answer the pending check, or make one now.", "check rolled=4", turn_bound=True)
def check(call: Call) -> None:
    call.done()
    question = call.state.pending
    if question and question.kind == "encounter":
        raise TrackerError(waiting(question))
    others = tuple(one for one in call.state.questions if one.kind != "check")
    if others != call.state.questions:
        call.draft.set(questions=others)
    elif not checks.odds_now(call.state).chance:
        raise TrackerError(f"Nothing wanders in {call.state.place}. encounter draws one anyway.")
    checks.check(call.draft)


@command("encounter [TABLE]", "Draw an encounter now.", "encounter wilderness")
def encounter(call: Call) -> None:
    state, name = call.state, call.phrase()
    if state.pending and state.pending.encounter:
        raise TrackerError(waiting(state.pending))
    own = checks.odds_now(state).table
    checks.draw(call.draft, pick(name or own or "dungeon", state.tables, "table"))


def _encounter(call: Call) -> Encounter:
    question = call.state.pending
    if not question or not question.encounter:
        raise TrackerError(waiting(question) if question else "No encounter is waiting.")
    answered(call)
    return question.encounter


@command(
    "engage [N]",
    "Bring the encounter to the table and roll initiative. N replaces the number appearing.",
    "engage",
    turn_bound=True,
)
def engage(call: Call) -> None:
    met, count = _encounter(call), call.maybe().lower().removeprefix("x")
    call.done()
    if count and met.bands:
        first = replace(met.bands[0], count=str(number(count, "The number appearing", 1)))
        met = replace(met, bands=(first, *met.bands[1:]))
    fights.engage(call.draft, met)


@command("ignore", "Let the encounter pass, or skip the check, and go on.", turn_bound=True)
def ignore(call: Call) -> None:
    call.done()
    question = call.state.pending
    if question and question.kind in ("check", "timer", "light"):
        answered(call)
        call.draft.tell("The check is skipped." if question.kind == "check" else "Noted.")
    else:
        call.draft.tell(f"Let pass: {_encounter(call).text.rstrip('.')}.")


@command("reroll", "Draw another encounter in its place.", turn_bound=True)
def reroll(call: Call) -> None:
    call.done()
    checks.draw(call.draft, _encounter(call).table)
