"""The last evening on one screen."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from tracker.model.calendar import time_of_day
from tracker.model.campaign import Campaign
from tracker.model.journal import Entry
from tracker.model.treasure import COINS
from tracker.notation.plurals import counted
from tracker.notation.text import listed
from tracker.rules.adventure import experience, purse
from tracker.views.phrases.rooms import coins_text, wounded, xp_text
from tracker.views.players import players_view

MOST_NOTES = 5
LONGEST_NOTE = 130


def reaches_last_evening() -> Callable[[Entry], bool]:
    """A test for entries from the newest back. A sitting without play, as for prep, is passed."""
    moments: set[int] = set()
    played = False

    def is_its_start(entry: Entry) -> bool:
        nonlocal played
        if entry.begins_evening:
            return played
        moments.add(entry.moment)
        played = played or bool(entry.facts) or len(moments) > 1
        return False

    return is_its_start


def recap(state: Campaign, entries: Sequence[Entry], for_players: bool = False) -> list[str]:
    """The first line is its title."""
    if for_players:  # Or a secret would date the first evening.
        entries = [entry for entry in entries if entry.public or entry.facts]
    if not entries:
        return ["Nothing has happened yet."]
    title = entries[0].text if entries[0].begins_evening else "The first evening"
    times = dict.fromkeys(_time(state, moment) for moment in (entries[0].moment, state.moment))
    parts = [
        *_happenings(entries, for_players),
        *(("Note", note) for note in _notes(entries, for_players)),
        *(_as_players_stand(state) if for_players else _as_things_stand(state)),
    ]
    return [f"{title}: {' to '.join(times)}", *(f"{k}: {text}" for k, text in parts if text)]


def _time(state: Campaign, moment: int) -> str:
    return f"{state.calendar.date(moment)} {time_of_day(moment)}"


def _happenings(entries: Sequence[Entry], for_players: bool) -> Iterator[tuple[str, str]]:
    def tally(kind: str, with_secrets: bool = not for_players) -> Counter[str]:
        found: Counter[str] = Counter()
        for fact in (fact for entry in entries for fact in entry.facts if fact.kind == kind):
            if with_secrets or fact.public:
                found[fact.name if with_secrets else fact.public] += fact.amount
        return found

    # Players are told how many of these there were, and none of their names.
    rooms, items, fights = (tally(kind, with_secrets=True) for kind in ("room", "item", "fight"))
    coins = tally("coins")
    yield "Rooms", str(len(rooms) or "") if for_players else listed(rooms, most=10)
    beaten = listed((f"{n} × {kind}" for kind, n in tally("beaten").items()), most=8)
    about_fights = (str(fights.total() or ""), beaten and f"beating {beaten}")
    yield "Fights", ", ".join(filter(None, about_fights))
    deaths = tally("fallen")
    yield "Fallen", listed(name for name, n in deaths.items() if n > 0)
    yield "Brought back", listed(name for name, n in deaths.items() if n <= 0)
    drains = tally("drained").items()
    yield "Drained", listed(f"{name} by {counted(levels, 'level')}" for name, levels in drains)
    yield "XP", ", ".join(f"{name} {xp:+,}" for name, xp in tally("xp").items())
    named = listed((f"{name} x{n}" if n > 1 else name for name, n in items.items()), most=6)
    things = counted(items.total(), "item") if for_players and items else named
    yield "Treasure", "; ".join(filter(None, (coins_text({c: coins[c] for c in COINS}), things)))


def _notes(entries: Sequence[Entry], for_players: bool) -> list[str]:
    written = (entry for entry in entries if entry.kind == "note" and not entry.facts)
    notes = [text for e in written if (text := e.public if for_players else e.text)]
    earlier = len(notes) - MOST_NOTES
    shown = [n if len(n) <= LONGEST_NOTE else f"{n[:LONGEST_NOTE]}…" for n in notes[-MOST_NOTES:]]
    return [f"({earlier:,} earlier in the journal)", *shown] if earlier > 0 else shown


def _as_things_stand(state: Campaign) -> Iterator[tuple[str, str]]:
    where = [state.here.title if state.here else "", state.place.name]
    where += [f"round {state.combat.round} of a fight"] if state.combat else []
    where += [f"in a {state.rule_of(state.rest).title}"] if state.rest else []
    party = experience.sharers(state)
    yield "Now", ", ".join(filter(None, where))
    yield "Party", wounded(party)
    names = {one.name: dict.fromkeys(effect.name for effect in one.effects) for one in party}
    yield "Effects", "; ".join(f"{who}, {listed(its, most=4)}" for who, its in names.items() if its)
    yield "Level due", listed(member.name for member in party if xp_text(state, member)[1])
    left = (room.title for room in state.rooms.values() if room.visits.survivors)
    yield "Survivors in", listed(left, most=5)
    items = counted(len(state.ledger.items), "item") if state.ledger.items else ""
    yield "Purse", "; ".join(filter(None, (coins_text(purse.coins_of(state)), items)))


def _as_players_stand(state: Campaign) -> Iterator[tuple[str, str]]:
    party = ((seen.name, seen.figures) for seen in players_view(state).creatures)
    yield "Party", listed(f"{name} {own.hp}/{own.max_hp}" for name, own in party if own)
    yield "Purse", coins_text(purse.coins_of(state))
