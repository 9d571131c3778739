"""The calls that serve the players' page, and that show and revoke its links."""

import gc
import json
import os
import sys
import threading
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from tracker.cli.opening import open_store
from tracker.cli.printing import say
from tracker.cli.screens import character
from tracker.errors import TrackerError
from tracker.web import addresses, codes
from tracker.web.links import WATCH, Link, Links, holder_of

if TYPE_CHECKING:
    from tracker.web.server import Server

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def serve(arguments: Namespace) -> None:
    from tracker.web.server import Server
    from tracker.web.table import Table

    url = None if arguments.url is None else addresses.checked(arguments.url)
    host = addresses.on_the_network() if arguments.lan and not url else addresses.LOOPBACK
    with open_store(arguments) as store, Links(store) as links:
        last = links.file.last_served()
        with addresses.listen(arguments.lan, arguments.port, last and last[1]) as listener:
            port = listener.getsockname()[1]
            address = url or f"http://{host}:{port}"
            links.file.remember(address, port)
            shown = links.for_everyone()
            _print(shown, address, arguments.json)
            if not arguments.json:
                if arguments.port is None and last and last[1] != port:
                    say(f"Port {last[1]} is in use, so these links are not those of last time.")
                if not (arguments.lan or url):
                    say("Only this computer can open these. For phones on your network, add --lan.")
                say("Serving until Ctrl-C.")

            def print_new_links() -> None:
                store.refresh()
                new = [one for one in links.for_everyone() if one.secret not in printed]
                printed.update(one.secret for one in new)
                if new and not arguments.json:
                    with suppress(OSError):  # Nobody is reading, but players are still playing.
                        _print(new, address, as_json=False)

            printed = {link.secret for link in shown}
            server = Server(Table(store, links), print_new_links)
            if arguments.until_input_ends:
                threading.Thread(target=_stop_with_input, args=(server,), daemon=True).start()
            gc.freeze()
            gc.enable()
            server.run([listener])


def _stop_with_input(server: "Server") -> None:
    with suppress(OSError):
        while os.read(sys.stdin.fileno(), 1024):
            pass
    server.should_exit = True


def show_links(arguments: Namespace) -> None:
    with open_store(arguments) as store, Links(store) as links:
        _print(links.for_everyone(), _address(links), arguments.json)


def revoke(arguments: Namespace) -> None:
    with open_store(arguments) as store, Links(store) as links:
        address = _address(links)
        holder = WATCH if arguments.watch else None
        if arguments.character is not None:
            holder = holder_of(character(store.state, arguments.character))
        links.file.revoke(holder)
        say("Revoked. In its place:" if holder else "Revoked. In their place:", "")
        new = [link for link in links.for_everyone() if holder in (None, link.holder)]
        _print(new, address, as_json=False)


def _address(links: Links) -> str:
    last = links.file.last_served()
    if not last:
        raise TrackerError("This campaign has no links yet. They are made by: tracker serve")
    return last[0]


def _print(links: list[Link], address: str, as_json: bool) -> None:
    if as_json:
        watch, *seats = links
        by_name = {link.title: link.at(address) for link in seats}
        say(json.dumps({"watch": watch.at(address), "seats": by_name}))
        return
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for link in links:
        say(f"{link.title}: {link.at(address)}")
        for row in codes.rows(link.at(address)) if "utf" in sys.stdout.encoding.lower() else ():
            print(f"{_WHITE_ON_BLACK}{row}{_PLAIN}" if is_coloured else row)
        say("")
