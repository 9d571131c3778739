"""Running commands from the shell."""

import gc
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

from tracker.cli.opening import open_store, user
from tracker.cli.printing import complain, say
from tracker.cli.progress import progress_bar
from tracker.commands.beginnings import open_bestiary
from tracker.commands.guards import waiting
from tracker.commands.session import Session
from tracker.commands.words import quote
from tracker.rules import journal
from tracker.rules.calendar import time_of_day
from tracker.rules.errors import TrackerError
from tracker.storage import campaigns


def _lines(commands: Iterable[str]) -> Iterator[str]:
    for command in commands:
        if command == "-":
            gc.enable()  # There may be no end to them.
            lines = (line.strip("\ufeff \t\r\n") for line in sys.stdin or ())
            yield from (line for line in lines if line and not line.startswith("#"))
        else:
            yield command


def _run(arguments: Namespace, lines: Iterable[str]) -> None:
    with open_store(arguments) as store:
        session = Session(store, user())
        session.progress = progress_bar()
        for line in lines:
            began, revision = store.state.now, store.revision
            outcome = session.run(line)
            if store.revision != revision:
                campaigns.remember(store.name)
            state, entries = store.state, journal.folded(outcome.entries)
            say(*(f"{time_of_day(one.moment)} {one.text}" for one in entries), *outcome.said)
            if state.pending:
                say(f"Waiting: {waiting(state.pending)}")
            elif state.now != began and not state.combat:
                say(f"It is now {state.calendar.date(state.moment)}, {time_of_day(state.moment)}.")
    if store.backups.trouble:
        complain(store.backups.trouble)


def do(arguments: Namespace) -> None:
    _run(arguments, _lines(arguments.commands))


def import_files(arguments: Namespace) -> None:
    if arguments.campaign is not None or campaigns.default_name():
        _run(arguments, ["import " + " ".join(quote(str(path)) for path in arguments.files)])
        return
    from tracker.commands.topics.library import report
    from tracker.library.importing import read_files

    bestiary = open_bestiary()
    with progress_bar().working():
        haul = read_files(arguments.files, bestiary, "5e")
        if haul.sheets:
            raise TrackerError("Characters need a campaign. Make one first: tracker new NAME")
        lines = report(bestiary, haul)
        bestiary.save(haul.monsters)
    say(*lines)
