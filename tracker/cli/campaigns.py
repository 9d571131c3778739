"""Making, listing, exporting and restoring campaigns."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from tracker.cli.opening import campaign_name, open_store
from tracker.cli.printing import say, say_json
from tracker.cli.progress import progress_bar
from tracker.errors import TrackerError
from tracker.storage import campaigns


def new(arguments: Namespace) -> None:
    from tracker.content.new_campaign import new_campaign
    from tracker.content.rulesets import DEFAULT

    if not arguments.source:
        campaign = new_campaign(arguments.rules or DEFAULT, arguments.seed)
        store = campaigns.create(arguments.name, campaign)
    elif arguments.rules or arguments.seed is not None:
        raise TrackerError("An export has its own rules and dice: leave out --rules and --seed.")
    else:
        with progress_bar().working():
            store = campaigns.create_from(
                arguments.name, Path(os.path.expanduser(arguments.source))
            )
    with store:
        say(f"Made {store.name}, with the rules {store.state.rules.name}. `tracker` opens it.")


def list_all(arguments: Namespace) -> None:
    names, marked = campaigns.names(), campaigns.remembered() if sys.stdout.isatty() else ""
    say(*(f"{name}  (used last)" if name == marked else name for name in names))
    if not names:
        print("There is no campaign yet. Make one with: tracker new NAME", file=sys.stderr)


def export(arguments: Namespace) -> None:
    from tracker.storage.export import export as whole

    with open_store(arguments) as store, progress_bar().working():
        document = whole(store)
    say_json(document)


def restore(arguments: Namespace) -> None:
    from tracker.storage import restoring

    with progress_bar().working():
        library = restoring.restore_library()
    if library:
        say(library)
        if arguments.campaign is None and not campaigns.default_name():
            return
    try:
        with progress_bar().working():
            campaign = restoring.restore_campaign(campaign_name(arguments))
        say(campaign)
    except restoring.NotDamaged:
        if not library:
            raise
