"""The shell's calls. Each one's code is imported only when it is used."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from tracker import __version__
from tracker.notation.values import GAMES


def parser() -> ArgumentParser:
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

    def call(name: str, code: str, about: str, campaign: bool = False) -> ArgumentParser:
        parsed = calls.add_parser(name, help=about, description=about, formatter_class=layout)
        parsed.set_defaults(code=code)
        if campaign:
            parsed.add_argument("-c", "--campaign", default=SUPPRESS, help="which campaign")
        return parsed

    call("demo", "screens.demo", "open a short adventure, in the middle of its first fight")
    new = call("new", "campaigns.new", "make a campaign")
    new.add_argument("name")
    new.add_argument("--rules", metavar="NAME_OR_FILE", help="vf5e unless given")
    new.add_argument("--seed", type=int, help="for the same dice every time")
    new.add_argument("--from", dest="source", type=Path, metavar="EXPORT")
    do = call("do", "playing.do", "run commands; - reads one a line; `do help` lists them", True)
    do.add_argument("commands", nargs="+", metavar="COMMAND")
    show = call("show", "reports.show", "print the table", True)
    show.add_argument("--json", action="store_true")
    show.add_argument("--players", action="store_true", help="only what players may see")
    take = call("import", "playing.import_files", "import monsters and characters", True)
    take.add_argument("files", nargs="+", type=Path, metavar="FILE")
    call("export", "campaigns.export", "print a whole campaign as JSON, history included", True)
    log = call("log", "reports.log", "print the journal, as Markdown", True)
    log.add_argument("--players", action="store_true", help="leave out the secrets")
    log.add_argument("--recap", action="store_true", help="only the last evening, in brief")
    watch = call("watch", "screens.watch", "open the players' screen", True)
    watch.add_argument("--as", dest="character", help="take that player's seat")
    invite = call("invite", "invite.invite", "print a player's authorized_keys line", True)
    key = invite.add_mutually_exclusive_group(required=True)
    key.add_argument(
        "key", nargs="*", default=(), metavar="KEY", help="a public key, its file, or - to read it"
    )
    key.add_argument("--key", dest="key_option", nargs="+", metavar="KEY", help="the same")
    invite.add_argument("--as", dest="character", help="their seat; otherwise they only watch")
    serve = call("serve", "serve.serve", "serve the players' page, for phones and a TV", True)
    serve.add_argument("--lan", action="store_true", help="to your network, not only this computer")
    serve.add_argument("--port", type=int, metavar="N", help="0 is any; otherwise the last one")
    serve.add_argument("--url", help="the address that players use, behind a tunnel or a proxy")
    serve.add_argument("--json", action="store_true", help="print the links as one line of JSON")
    serve.add_argument("--until-input-ends", action="store_true", help=SUPPRESS)
    links = call("links", "serve.show_links", "print the links to the players' page again", True)
    links.add_argument("--json", action="store_true")
    revoke = call("revoke", "serve.revoke", "end a link to the players' page, for a new one", True)
    whose = revoke.add_mutually_exclusive_group(required=True)
    whose.add_argument("character", nargs="?", metavar="CHARACTER", help="that player's")
    whose.add_argument("--watch", action="store_true", help="that of the table's screen")
    whose.add_argument("--all", action="store_true", help="every one")
    odds = call("odds", "simulating.odds", "play a fight many times, and change nothing", True)
    odds.add_argument("prepared", nargs="?", default="", help="otherwise the one on the table")
    odds.add_argument("--fights", type=_up_to(1_000_000), default=1000, metavar="N")
    _add_assumptions(odds, "freely")
    lab = call("lab", "simulating.lab", "compare rule sets, over days of fights and rests", True)
    lab.add_argument("prepared", nargs="*", help="the fights, which come in turn")
    lab.add_argument("--rules", required=True, metavar="A,B...", help="rule sets or files")
    lab.add_argument("--runs", type=_up_to(100_000), default=100, metavar="N")
    lab.add_argument("--days", type=_up_to(30), default=3, metavar="N", help="in each run")
    _add_assumptions(lab, "sparingly")
    call("list", "campaigns.list_all", "list your campaigns")
    call("restore", "campaigns.restore", "put back a damaged campaign or library", True)
    rules = call("rules", "reference.rules", "list the rule sets, or print one to copy and edit")
    rules.add_argument("name", nargs="?")
    for noun in ("monster", "spell"):
        entry = call(noun, f"reference.{noun}", f"print a {noun} as TOML, to edit and import")
        entry.add_argument("name")
        entry.add_argument("--game", default="5e", choices=GAMES)
    call("locate", "reference.locate", "print where files are kept")
    return top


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
