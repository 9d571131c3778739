"""Printing the table and the journal."""

from argparse import Namespace

from msgspec import json

from tracker.cli.opening import open_store
from tracker.cli.printing import say, say_json
from tracker.storage.store import Store
from tracker.views import as_json, as_markdown, as_text, journal
from tracker.views.players import players_view


def show(arguments: Namespace) -> None:
    with open_store(arguments) as store:
        state = store.state
    view = players_view(state) if arguments.players else None
    if arguments.json:
        table = as_json.players(view) if view else as_json.table(state)
        say_json(json.format(json.encode(table), indent=2))
    else:
        say(*(as_text.players(view) if view else as_text.table(state)))


def journal_lines(store: Store, for_players: bool) -> list[str]:
    entries = journal.without_turns(store.entries())
    shown = journal.folded(journal.for_players(entries) if for_players else entries)
    return list(as_markdown.lines(store.name, store.state.calendar, shown))


def _recap_lines(store: Store, for_players: bool) -> list[str]:
    from tracker.session.evenings import last_evening

    return list(as_markdown.recap_lines(store.name, last_evening(store, for_players)))


def log(arguments: Namespace) -> None:
    with open_store(arguments) as store:
        lines = _recap_lines if arguments.recap else journal_lines
        say(*lines(store, arguments.players))
