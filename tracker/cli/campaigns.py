"""Making, listing, exporting and restoring campaigns."""

import sys
from argparse import Namespace

from tracker.cli.opening import campaign_name, open_store
from tracker.cli.printing import say
from tracker.cli.progress import counting_seconds
from tracker.rules.errors import TrackerError
from tracker.storage import backups, campaigns


def new(arguments: Namespace) -> None:
    from tracker.commands.beginnings import new_campaign
    from tracker.library.rulesets import DEFAULT

    if not arguments.source:
        campaign = new_campaign(arguments.rules or DEFAULT, arguments.seed)
        store = campaigns.create(arguments.name, campaign)
    elif arguments.rules or arguments.seed is not None:
        raise TrackerError("An export has its own rules and dice: leave out --rules and --seed.")
    else:
        with counting_seconds("Reading"):
            store = campaigns.create_from(arguments.name, arguments.source)
    with store:
        say(f"Made {store.name}, with the rules {store.state.rules.name}. `tracker` opens it.")


def list_all(arguments: Namespace) -> None:
    last = campaigns.last_used()
    marked = sys.stdout.isatty()
    say(*(name + "  (used last)" * (marked and name == last) for name in campaigns.names()))
    if not last:
        print("There is no campaign yet. Make one with: tracker new NAME", file=sys.stderr)


def export(arguments: Namespace) -> None:
    from tracker.storage.export import export as whole

    with open_store(arguments) as store, counting_seconds("Exporting"):
        document = whole(store)
    sys.stdout.buffer.write(document + b"\n")


def restore(arguments: Namespace) -> None:
    say(backups.restore(campaign_name(arguments)))
