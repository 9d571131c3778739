"""Running commands from the shell."""

import gc
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing

from tracker import system
from tracker.cli.opening import open_store, user
from tracker.cli.printing import complain, say
from tracker.cli.progress import progress_bar
from tracker.commands.context import Library
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.calendar import time_of_day
from tracker.notation.values import GAMES
from tracker.session.session import Session
from tracker.storage import campaigns
from tracker.views import journal
from tracker.views.phrases import pending


def _lines(commands: Iterable[str]) -> Iterator[str]:
    for command in commands:
        if command == "-":
            gc.enable()  # There may be no end to them.
            lines = (line.strip("\ufeff \t\r\n") for line in sys.stdin)
            yield from (line for line in lines if line and not line.startswith("#"))
        else:
            yield command


def _run(arguments: Namespace, lines: Iterable[str]) -> None:
    store = open_store(arguments)
    with closing(Session(store, user())) as session:
        session.progress = progress_bar()
        for line in lines:
            began, revision = store.state.now, store.revision
            reply = session.run(line)
            if store.revision != revision:
                campaigns.remember(store.name)
            state, entries = store.state, journal.folded(reply.entries)
            say(*(f"{time_of_day(entry.moment)} {entry.text}" for entry in entries), *reply.said)
            if state.question:
                say(f"Waiting: {pending.question_text(state, state.question)}")
            elif state.now != began and not state.combat:
                say(f"It is now {state.calendar.date(state.moment)}, {time_of_day(state.moment)}.")
    if session.trouble:
        complain(session.trouble)


def do(arguments: Namespace) -> None:
    _run(arguments, _lines(arguments.commands))


def import_files(arguments: Namespace) -> None:
    files = [path for named in arguments.files for path in system.expanded(named)]
    if arguments.campaign is not None or campaigns.default_name():
        _run(arguments, ["import " + " ".join(quote(str(path)) for path in files)])
        return
    from tracker.importers.files import read_files
    from tracker.importers.report import report

    bestiary, progress = Library().bestiary, progress_bar()
    with progress.working():
        result = read_files(files, bestiary, GAMES[0], progress.report)
        if result.sheets:
            raise TrackerError("Characters need a campaign. Make one first: tracker new NAME")
        lines = report(result, bestiary)
        bestiary.own.change([*result.monsters, *result.spells])
    say(*lines)
