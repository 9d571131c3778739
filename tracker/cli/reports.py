"""Printing the table and the journal."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from msgspec import json

from tracker.cli import as_json
from tracker.cli.opening import open_store
from tracker.cli.printing import say
from tracker.rules import attacks, glance, journal, players
from tracker.rules.campaign import Campaign
from tracker.rules.players import PlayersView
from tracker.storage.store import Store


def show(arguments: Namespace) -> None:
    with open_store(arguments) as store:
        state = store.state
    view = players.view(state) if arguments.players else None
    if arguments.json:
        table = as_json.players(view) if view else as_json.table(state)
        sys.stdout.buffer.write(json.format(json.encode(table), indent=2) + b"\n")
    else:
        say(*(players_table(view) if view else _table(state)))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # A slow import, which most tables never need.

    return cell_len(text)


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield " ".join(cell + " " * (most - _width(cell)) for cell, most in cells if most).rstrip()


def _table(state: Campaign) -> Iterator[str]:
    yield " | ".join(text for text, _ in glance.headline(state))
    rows = [
        [
            ">" if one is state.active else "",
            "" if one.initiative is None else f"{one.initiative:>2}",
            one.name,
            "" if one.lair else f"{one.hp}/{one.max_hp}",
            "" if one.ac is None else f"AC {one.ac}",
            ", ".join([*glance.pool_words(one), *(text for text, _ in glance.marks(state, one))]),
        ]
        for one in state.table
    ]
    yield from _aligned(rows)
    yield from (f"Due: {glance.reminder(state, one)}" for one in state.reminders)
    if state.offer:
        yield f"To apply: {attacks.outlook(state)}."
    if state.pending:
        yield f"Waiting: {state.pending.text}"


def players_table(view: PlayersView) -> Iterator[str]:
    yield " | ".join(text for text, _ in glance.players_headline(view))
    rows = [
        [
            ">" if number == view.active else "",
            one.name,
            f"{one.figures.hp}/{one.figures.max_hp}" if one.figures else one.health,
            ", ".join(text for text, _ in glance.seen_marks(one)),
        ]
        for number, one in enumerate(view.creatures)
    ]
    yield from _aligned(rows)


def journal_lines(store: Store, for_players: bool) -> list[str]:
    from tracker.cli import as_markdown

    entries = journal.without_turns(store.entries())
    shown = journal.folded(journal.for_players(entries) if for_players else entries)
    return list(as_markdown.lines(store.name, store.state.calendar, shown))


def log(arguments: Namespace) -> None:
    with open_store(arguments) as store:
        say(*journal_lines(store, arguments.players))
