"""The calls that open a screen. Only these load Textual."""

import gc
import os
import sys
from argparse import Namespace

from tracker import system
from tracker.cli.opening import open_store, user
from tracker.commands.targets import with_whole_name
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.notation.names import did_you_mean
from tracker.notation.text import quoted, tidy
from tracker.session.session import Session
from tracker.storage import campaigns, faults
from tracker.ui.toolkit import settings
from tracker.ui.toolkit.controller import Controller


def _has_terminal() -> bool:
    return system.is_terminal(sys.stdin) and system.is_terminal(sys.stdout)


def _run(controller: Controller) -> int:
    if not _has_terminal():
        controller.close()
        raise TrackerError(
            "The app needs a terminal: over SSH, use ssh -t. In a script, tracker do."
        )
    # At Textual's usual 60 frames a second, a fast typist waits for the next frame.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # In-band resizing would outlive a dropped link. The kitty protocol is never asked for either,
    # but must be understood, since another program may have left it on.
    os.environ |= {"TEXTUAL_SMOOTH_SCROLL": "0", "TEXTUAL_DISABLE_KITTY_KEY": "0"}
    from tracker.ui.app import run

    gc.freeze()
    gc.enable()
    return run(controller)


def play(arguments: Namespace) -> int:
    from tracker.ui.gm.screen import GmScreen

    own = settings.load()
    if arguments.campaign is None and not campaigns.default_name():
        from tracker.ui.gm.first_start import FirstStart

        return _run(FirstStart(user(), own))
    controller = GmScreen(Session(open_store(arguments), user()), own)
    if _has_terminal():
        campaigns.remember(controller.session.store.name)
    return _run(controller)


def demo(arguments: Namespace) -> int:
    from tracker.session.demo import demo_session
    from tracker.ui.gm.screen import GmScreen

    controller = GmScreen(demo_session(user()), settings.load())
    controller.message = (
        "A demo; nothing is kept. Try E7 and Enter to hit the ogre, n for the next turn.",
        "When the fight is over: e ends it, $ loots, ' goes to a room and & recaps.",
    )
    return _run(controller)


def character(state: Campaign, name: str) -> Creature:
    """Only a whole name will do: an abbreviation could come to mean someone else."""
    party = [member for member in state.in_order if member.pc]
    same = with_whole_name(party, tidy(name))
    if len(same) != 1:
        hint = did_you_mean(name, (member.name for member in party))
        raise TrackerError(f"There is no character {quoted(name)} in this campaign.{hint}")
    return same[0]


def watch(arguments: Namespace) -> int:
    from tracker.ui.player.screen import PlayerScreen

    try:
        store = open_store(arguments)
        name = arguments.character
        seat = None if name is None else character(store.state, name)
        who = f"{seat.name}'s player" if seat else "a watcher"
        controller = PlayerScreen(Session(store, who, seat.id if seat else None), settings.load())
    except TrackerError as error:
        # The cause may name the GM's other campaigns, or a character who goes by an alias.
        faults.record(error)
        raise TrackerError(
            "This seat cannot be opened. Tell the GM, who will find the cause in last-fault.txt."
        ) from None
    return _run(controller)
