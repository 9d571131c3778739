"""The authorized_keys line that takes a player to their seat, and nowhere else."""

import os
import re
import shlex
import sys
from argparse import Namespace
from pathlib import Path

from tracker import system
from tracker.cli.opening import open_store
from tracker.cli.public_key import public_key
from tracker.cli.screens import character
from tracker.errors import TrackerError
from tracker.notation.text import printable

_LOCATIONS = ("HOME", "TRACKER_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")


def invite(arguments: Namespace) -> None:
    if system.WINDOWS:
        raise TrackerError(
            "Seats over SSH need a Linux or macOS host, so `invite` does not work on Windows. "
            "Give your players `tracker serve` instead."
        )
    key = public_key(arguments.key or arguments.key_option)
    with open_store(arguments) as store:
        watch = ["watch", "-c", _as_value(store.name)]
        if arguments.character is not None:
            watch += ["--as", _as_value(character(store.state, arguments.character).name)]
    # Within an option's quotes, \" is the only escape that sshd knows.
    command = _command(watch).replace('"', r"\"")
    # env would take a program with = in its path for a variable.
    if printable(command) != command or "=" in sys.executable:
        raise TrackerError(
            "The tracker or its files are in a folder whose name authorized_keys cannot hold. "
            "Move them to one with no control characters and no = in its path."
        )
    # The file that this is added to may lack its last line end, and sshd skips an empty line.
    start = "" if sys.stdout.isatty() else "\n"
    sys.stdout.buffer.write(f'{start}restrict,pty,command="{command}" {key}\n'.encode())


def _command(call: list[str]) -> str:
    """Of the client's variables only TERM is kept: Python and Textual load code named by others."""
    locations = [
        f"{name}={Path(folder).expanduser().absolute()}"
        for name in _LOCATIONS
        if (folder := os.environ.get(name))
    ]
    # sshd starts in the home folder, where a clone named tracker would be imported but for -P.
    words = [*locations, sys.executable, "-P", "-X", "utf8", "-m", "tracker", *call]
    return f'exec /usr/bin/env -i "TERM=$TERM" {" ".join(map(_for_any_shell, words))}'


def _as_value(name: str) -> str:
    """A leading space, which look-ups ignore, keeps -x from being an option, or =x a zsh path."""
    return name if name[0].isalnum() else f" {name}"


def _for_any_shell(word: str) -> str:
    """Even within single quotes, fish acts on a backslash and csh on an exclamation mark."""
    return re.sub(r"[\\!]", r"'\\\g<0>'", shlex.quote(word))
