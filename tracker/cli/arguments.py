"""The shell's calls. Each one's code is imported only when it is used."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from tracker import __version__
from tracker.notation.values import GAMES


class _Call(NamedTuple):
    code: str
    about: str
    has_campaign: bool = False
    declare: Callable[[ArgumentParser], object] | None = None  # Its own arguments.


def _new(call: ArgumentParser) -> None:
    call.add_argument("name")
    call.add_argument("--rules", metavar="NAME_OR_FILE", help="vf5e unless given")
    call.add_argument("--seed", type=int, help="for the same dice every time")
    call.add_argument("--from", dest="source", type=Path, metavar="EXPORT")


def _do(call: ArgumentParser) -> None:
    call.add_argument("commands", nargs="+", metavar="COMMAND")


def _json(call: ArgumentParser) -> None:
    call.add_argument("--json", action="store_true")


def _show(call: ArgumentParser) -> None:
    _json(call)
    call.add_argument("--players", action="store_true", help="only what players may see")


def _import(call: ArgumentParser) -> None:
    call.add_argument("files", nargs="+", type=Path, metavar="FILE")


def _log(call: ArgumentParser) -> None:
    call.add_argument("--players", action="store_true", help="leave out the secrets")
    call.add_argument("--recap", action="store_true", help="only the last evening, in brief")


def _watch(call: ArgumentParser) -> None:
    call.add_argument("--as", dest="character", help="take that player's seat")


def _invite(call: ArgumentParser) -> None:
    key = call.add_mutually_exclusive_group(required=True)
    key.add_argument(
        "key", nargs="*", default=(), metavar="KEY", help="a public key, its file, or - to read it"
    )
    key.add_argument("--key", dest="key_option", nargs="+", metavar="KEY", help="the same")
    call.add_argument("--as", dest="character", help="their seat; otherwise they only watch")


def _serve(call: ArgumentParser) -> None:
    call.add_argument("--lan", action="store_true", help="to your network, not only this computer")
    call.add_argument("--port", type=int, metavar="N", help="0 is any; otherwise the last one")
    call.add_argument("--url", help="the address that players use, behind a tunnel or a proxy")
    call.add_argument("--json", action="store_true", help="print the links as one line of JSON")
    call.add_argument("--until-input-ends", action="store_true", help=SUPPRESS)


def _revoke(call: ArgumentParser) -> None:
    whose = call.add_mutually_exclusive_group(required=True)
    whose.add_argument("character", nargs="?", metavar="CHARACTER", help="that player's")
    whose.add_argument("--watch", action="store_true", help="that of the table's screen")
    whose.add_argument("--all", action="store_true", help="every one")


def _odds(call: ArgumentParser) -> None:
    call.add_argument("prepared", nargs="?", default="", help="otherwise the one on the table")
    call.add_argument("--fights", type=_up_to(1_000_000), default=1000, metavar="N")
    _add_assumptions(call, "freely")


def _lab(call: ArgumentParser) -> None:
    call.add_argument("prepared", nargs="*", help="the fights, which come in turn")
    call.add_argument("--rules", required=True, metavar="A,B...", help="rule sets or files")
    call.add_argument("--runs", type=_up_to(100_000), default=100, metavar="N")
    call.add_argument("--days", type=_up_to(30), default=3, metavar="N", help="in each run")
    _add_assumptions(call, "sparingly")


def _rules(call: ArgumentParser) -> None:
    call.add_argument("name", nargs="?")


def _entry(call: ArgumentParser) -> None:
    call.add_argument("name")
    call.add_argument("--game", default="5e", choices=GAMES)


_CALLS = {
    "demo": _Call("screens.demo", "open a short adventure, in the middle of its first fight"),
    "new": _Call("campaigns.new", "make a campaign", False, _new),
    "do": _Call("playing.do", "run commands; - reads one a line; `do help` lists them", True, _do),
    "show": _Call("reports.show", "print the table", True, _show),
    "import": _Call(
        "playing.import_files", "import monsters, spells and characters", True, _import
    ),
    "export": _Call("campaigns.export", "print a whole campaign as JSON, history included", True),
    "log": _Call("reports.log", "print the journal, as Markdown", True, _log),
    "watch": _Call("screens.watch", "open the players' screen", True, _watch),
    "invite": _Call("invite.invite", "print a player's authorized_keys line", True, _invite),
    "serve": _Call("serve.serve", "serve the players' page, for phones and a TV", True, _serve),
    "links": _Call("serve.show_links", "print the links to the players' page again", True, _json),
    "revoke": _Call(
        "serve.revoke", "end a link to the players' page, for a new one", True, _revoke
    ),
    "odds": _Call("simulating.odds", "play a fight many times, and change nothing", True, _odds),
    "lab": _Call("simulating.lab", "compare rule sets, over days of fights and rests", True, _lab),
    "list": _Call("campaigns.list_all", "list your campaigns"),
    "restore": _Call("campaigns.restore", "put back a damaged campaign or library", True),
    "rules": _Call("reference.rules", "list the rule sets, or print one to edit", False, _rules),
    "monster": _Call(
        "reference.monster", "print a monster as TOML, to edit and import", False, _entry
    ),
    "spell": _Call("reference.spell", "print a spell as TOML, to edit and import", False, _entry),
    "locate": _Call("reference.locate", "print where files are kept"),
}


def parse(words: list[str]) -> Namespace:
    # Asking the terminal for its width would import shutil, and with it three compressors.
    layout = partial(HelpFormatter, width=78)
    top = ArgumentParser(
        prog="tracker",
        formatter_class=layout,
        description="A keyboard-only combat and time tracker. With no call, it opens the app.",
    )
    top.add_argument("--version", action="version", version=f"tracker {__version__}")
    top.add_argument("-c", "--campaign", help="which campaign; otherwise the one used last")
    top.set_defaults(run=_run, code="screens.play")
    calls = top.add_subparsers(title="calls", metavar="CALL")
    for name in _needed(words):
        known = _CALLS[name]
        about = known.about
        call = calls.add_parser(name, help=about, description=about, formatter_class=layout)
        call.set_defaults(code=known.code)
        if known.has_campaign:
            call.add_argument("-c", "--campaign", default=SUPPRESS, help="which campaign")
        if known.declare:
            known.declare(call)
    return top.parse_args(words)


def _needed(words: list[str]) -> list[str]:
    """Declaring every call takes a twentieth of a short one, and only help and mistakes need it."""
    first = words[2:3] if words[:1] in (["-c"], ["--campaign"]) else words[:1]
    return first if all(word in _CALLS for word in first) else list(_CALLS)


def _up_to(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 12 and 1 <= int(text) <= most):
            raise ArgumentTypeError(f"must be a whole number from 1 to {most:,}")
        return int(text)

    return read


def _add_assumptions(call: ArgumentParser, slots: str) -> None:
    add = call.add_argument
    add("--seed", type=int, default=0, metavar="N", help="for other dice")
    add("--jobs", type=_up_to(64), metavar="N", help="processes; otherwise one for each core")
    add(
        "--picks", choices=("random", "weakest", "toughest"), default="random", help="monsters' aim"
    )
    add("--catches", type=_up_to(1000), default=0, metavar="N", help="creatures in an area")
    add("--slots", choices=("freely", "sparingly", "never"), default=slots, help="characters' way")
    add("--finish", action="store_true", help="monsters strike the fallen")
    add("--json", action="store_true")


def _run(arguments: Namespace) -> object:
    module, function = arguments.code.split(".")
    return getattr(import_module(f"tracker.cli.{module}"), function)(arguments)
