"""Encounter checks, and drawing what turns up."""

from msgspec.structs import replace

from tracker.rules import watches
from tracker.rules.calendar import until
from tracker.rules.campaign import Campaign, Encounter, Question
from tracker.rules.draft import Draft
from tracker.rules.journal import Entry
from tracker.rules.text import listed
from tracker.rules.world import Band, Odds, Row, Table


def odds_now(state: Campaign) -> Odds:
    place = state.places[state.place]
    return place.odds(state.calendar.is_night(state.moment), state.activity == "rest")


def next_in(state: Campaign) -> int | None:
    """Seconds until the next check, at the odds of this moment."""
    odds = odds_now(state)
    return odds.every - state.since_check % odds.every if odds.chance else None


def due(state: Campaign) -> list[int]:
    """The moments at which the odds change."""
    place, resting, calendar = state.places[state.place], state.activity == "rest", state.calendar
    if place.odds(False, resting) == place.odds(True, resting):
        return []
    return [state.now + until(state.moment, time) for time in (calendar.dawn, calendar.dusk)]


def quiet_until(draft: Draft, horizon: int) -> tuple[int, bool]:
    """Roll the checks before `horizon`. Give the time that can be reached, and if a hit is there.

    A run of misses changes nothing else, so the scheduler need not stop for each.
    """
    state, odds = draft.state, odds_now(draft.state)
    if state.combat or not odds.chance:
        return horizon, False
    # The count can be past the interval where a rest with rarer checks has just ended.
    last = state.now - state.since_check % odds.every
    at, hit = last + odds.every, False
    if draft.undisturbed is not None and (count := (horizon - 1 - last) // odds.every):
        draft.undisturbed *= (1 - odds.chance / odds.die) ** count
        last, at = last + count * odds.every, at + count * odds.every
    while at < horizon and not hit and not _asks(draft):
        hit, last = _roll(draft, odds, at), at
        at += 0 if hit else odds.every
    stop = min(at, horizon)
    draft.set(since_check=stop - last)
    return stop, hit


def _asks(draft: Draft) -> bool:
    return draft.state.ask_checks and draft.undisturbed is None


def fire(draft: Draft) -> None:
    state, odds = draft.state, odds_now(draft.state)
    if state.combat or not odds.chance or state.since_check < odds.every:
        return
    draft.set(since_check=0)
    if _asks(draft):
        draft.ask(Question("check", f"Encounter check: roll a d{odds.die}, for {odds}."))
    else:
        check(draft)


def check(draft: Draft) -> None:
    if _roll(draft, odds_now(draft.state), draft.state.now):
        draw(draft, odds_now(draft.state).table)


def _roll(draft: Draft, odds: Odds, at: int) -> bool:
    if draft.undisturbed is not None:
        draft.undisturbed *= 1 - odds.chance / odds.die
        return False
    face = draft.roller.face(odds.die)
    hit = face <= odds.chance
    text = f"Encounter check, {odds}: {face}, {'a hit' if hit else 'nothing'}."
    moment = draft.state.calendar.origin + at
    draft.entries.append(Entry(moment, text, kind="event" if hit else "miss"))
    return hit


def party_level(state: Campaign) -> int:
    levels = [one.level for one in state.party] or [1]
    return sum(levels) // len(levels)


def _row(draft: Draft, table: Table) -> Row:
    level, tables = party_level(draft.state), draft.state.tables
    if tiers := [start for start in table.by_level if start <= level]:
        return _row(draft, tables[table.by_level[max(tiers)]])
    total = draft.roll(table.dice).total
    row = next(row for row in table.rows if row.low <= total <= row.high)
    return _row(draft, tables[row.table]) if row.table else row


def counted_out(draft: Draft, bands: tuple[Band, ...]) -> tuple[Band, ...]:
    return tuple(replace(band, count=str(max(1, draft.roll(band.count).total))) for band in bands)


def headcount(bands: tuple[Band, ...]) -> str:
    return listed(f"{band.count} × {band.monster.name}" for band in bands)


def draw(draft: Draft, table: str) -> None:
    state, meeting = draft.state, draft.rules.game.meeting
    row = _row(draft, state.tables[table])
    if not row.bands:
        encounter = Encounter(row.text, table)
    else:
        bands = counted_out(draft, row.bands)
        distance = max(0, draft.roll(state.places[state.place].distance).total)
        party, foes = (draft.roller.face(6) <= meeting.surprise_on for _ in range(2))
        mood = draft.roll(meeting.reaction).total
        moods = sorted(meeting.reactions, key=meeting.reactions.__getitem__)
        word = next((one for one in moods if mood <= meeting.reactions[one]), moods[-1])
        party = party or watches.all_asleep(state)
        encounter = Encounter(headcount(bands), table, bands, distance, party, foes, word)
    text = f"Encounter: {encounter.text.rstrip('.')}."
    draft.tell(" ".join([text, *particulars(state, encounter)]), kind="alert")
    draft.set(questions=(Question("encounter", text, encounter=encounter), *state.questions))


def particulars(state: Campaign, encounter: Encounter) -> list[str]:
    """What a GM needs to narrate it."""
    lines = []
    if encounter.bands:
        surprise = [
            ["Nobody is surprised", "They are surprised"],
            ["The party is surprised", "Both sides are surprised"],
        ][encounter.party_surprised][encounter.foes_surprised]
        lines.append(f"{encounter.distance} feet away, {encounter.reaction}. {surprise}.")
    return lines + watches.who_is_awake(state)
