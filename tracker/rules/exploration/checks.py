"""Encounter checks, and drawing what turns up."""

from msgspec.structs import replace

from tracker.model.calendar import until
from tracker.model.campaign import State
from tracker.model.events.time import CheckRolled, EncounterDrawn, Watch
from tracker.model.pending import CheckDue, Encounter
from tracker.model.ruleset import Meeting
from tracker.model.world import Odds, Row, Table
from tracker.rules.draft import Draft
from tracker.rules.rests import watches


def odds_now(state: State) -> Odds:
    return state.place.odds(state.calendar.is_night(state.moment), state.clock.activity == "rest")


def next_in(state: State) -> int | None:
    """Seconds until the next check, at the odds of this moment."""
    odds = odds_now(state)
    return odds.every - _since_last(state, odds) if odds.chance else None


def _since_last(state: State, odds: Odds) -> int:
    # After a rest with rarer checks, the count may exceed the interval, hence the modulo.
    count = state.exploration.since_check if odds.at is None else state.moment - odds.at
    return count % odds.every


def restart_count(draft: Draft, since_check: int = 0) -> None:
    draft.exploration = replace(draft.exploration, since_check=since_check)


def due(state: State) -> list[int]:
    """The moments at which the odds change."""
    place, resting, calendar = state.place, state.clock.activity == "rest", state.calendar
    if place.odds(False, resting) == place.odds(True, resting):
        return []
    return [state.now + until(state.moment, time) for time in (calendar.dawn, calendar.dusk)]


def quiet_until(draft: Draft, horizon: int) -> tuple[int, bool]:
    """Roll the checks before `horizon`. Give the time that can be reached, and if a hit is there.

    A run of misses changes nothing else, so the scheduler need not stop for each.
    """
    odds = odds_now(draft)
    if draft.combat or not odds.chance:
        return horizon, False
    last = draft.now - _since_last(draft, odds)
    at, hit = last + odds.every, False
    if draft.no_encounter_chance is not None and (count := (horizon - 1 - last) // odds.every):
        draft.no_encounter_chance *= (1 - odds.chance / odds.die) ** count
        last, at = last + count * odds.every, at + count * odds.every
    while at < horizon and not hit and not _asks(draft):
        hit, last = _roll(draft, odds, at), at
        at += 0 if hit else odds.every
    stop = min(at, horizon)
    restart_count(draft, stop - last)
    return stop, hit


def _asks(draft: Draft) -> bool:
    return draft.exploration.ask_checks and draft.no_encounter_chance is None


def fire(draft: Draft) -> None:
    odds = odds_now(draft)
    if draft.combat or not odds.chance or draft.exploration.since_check < odds.every:
        return
    restart_count(draft)
    if _asks(draft):
        draft.ask(CheckDue(odds.chance, odds.die))
    else:
        check(draft)


def check(draft: Draft) -> None:
    if _roll(draft, odds_now(draft), draft.now):
        draw(draft, odds_now(draft).table)


def _roll(draft: Draft, odds: Odds, at: int) -> bool:
    if draft.no_encounter_chance is not None:
        draft.no_encounter_chance *= 1 - odds.chance / odds.die
        return False
    face = draft.roller.face(odds.die)
    draft.emit(CheckRolled(odds, face, face <= odds.chance), at)
    return face <= odds.chance


def party_level(state: State) -> int:
    levels = [member.stats.level for member in state.party] or [1]
    return sum(levels) // len(levels)


def roll_on(draft: Draft, table: Table) -> tuple[Table, int, Row]:
    """The table that the calls end in, the total rolled on it, and that row."""
    level = party_level(draft)
    if tiers := [start for start in table.by_level if start <= level]:
        return roll_on(draft, draft.tables[table.by_level[max(tiers)]])
    total = draft.roll(table.dice).total
    row = next(row for row in table.rows if row.low <= total <= row.high)
    return roll_on(draft, draft.tables[row.table]) if row.table else (table, total, row)


def draw(draft: Draft, table: str) -> None:
    turn_up(draft, table, roll_on(draft, draft.tables[table])[2])


def turn_up(draft: Draft, table: str, row: Row) -> None:
    watch = watches.current(draft)
    encounter = _meeting(draft, table, row, watch) if row.bands else Encounter(table, row.text)
    encounter = replace(encounter, remark=row.remark)
    draft.emit(EncounterDrawn(encounter, watch))
    draft.add_pending(encounter, stops_clock=True)


def _meeting(draft: Draft, table: str, row: Row, watch: Watch | None) -> Encounter:
    rule, place = draft.rules.game.meeting, draft.place
    bands = tuple(
        replace(band, count=str(max(1, draft.roll(band.count).total))) for band in row.bands
    )
    distance = draft.roll(place.distance).total
    party, foes = (draft.roller.face(6) <= rule.surprise_on for _ in range(2))
    reaction = reaction_for(rule, draft.roll(rule.reaction).total)
    traits = (action.effect for band in bands for action in draft.monsters[band.monster].actions)
    if any(trait and trait.hostile for trait in traits):
        reaction = reaction_for(rule, min(rule.reactions.values()))
    party = party or (watch is not None and not watch.awake)
    if place.surprise_distance and (party or foes):
        distance = draft.roll(place.surprise_distance).total
    return Encounter(table, "", bands, max(0, distance), party, foes, reaction, yards=place.yards)


def reaction_for(rule: Meeting, total: int) -> str:
    words = sorted(rule.reactions, key=rule.reactions.__getitem__)
    return next((word for word in words if total <= rule.reactions[word]), words[-1])
