"""The odds of a fight, and the lab. Neither changes the campaign."""

import gc
from argparse import Namespace

from msgspec import json

from tracker.cli.opening import open_store
from tracker.cli.printing import say, say_json
from tracker.cli.progress import progress_bar
from tracker.commands import coming_fights
from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.simulation import crew, planning
from tracker.simulation.jobs import Assumptions, Expedition
from tracker.simulation.lab import findings
from tracker.simulation.odds import added_up
from tracker.simulation.planning import Plan
from tracker.simulation.worker import Result
from tracker.storage import paths
from tracker.views import odds as views


def _table(arguments: Namespace) -> Campaign:
    with open_store(arguments) as store:
        return store.state


def _assumptions(arguments: Namespace) -> Assumptions:
    return Assumptions(arguments.picks, arguments.catches, arguments.slots, arguments.finish)


def _played(plan: Plan, arguments: Namespace) -> list[Result]:
    progress = progress_bar()
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    with progress.working(), progress.stoppable():
        return crew.play(plan.job, arguments.jobs, progress.report)


def odds(arguments: Namespace) -> None:
    state, bestiary = _table(arguments), Bestiary(paths.library_path())
    bands, assumed = coming_fights.bands_for(state, arguments.prepared), _assumptions(arguments)
    plan = planning.for_odds(state, bestiary, bands, assumed, arguments.seed, arguments.fights)
    found = added_up(plan.job.tables[0], _played(plan, arguments))
    if arguments.json:
        say_json(json.format(json.encode(views.as_json(plan, found)), indent=2))
    else:
        say(*views.report(plan, found))


def lab(arguments: Namespace) -> None:
    from tracker.content import rulesets

    state, bestiary = _table(arguments), Bestiary(paths.library_path())
    names = list(dict.fromkeys(filter(None, map(str.strip, arguments.rules.split(",")))))
    if not names:
        raise TrackerError("Name the rule sets to compare, as in --rules 5e,vf5e.")
    rule_sets = [rulesets.load(name, paths.rules_dir()) for name in names]
    fights = {name: coming_fights.bands_for(state, name) for name in arguments.prepared if name}
    plan = planning.for_lab(
        state,
        bestiary,
        rule_sets,
        fights,
        _assumptions(arguments),
        arguments.seed,
        arguments.runs,
        arguments.days,
    )
    runs = [run for run in _played(plan, arguments) if isinstance(run, Expedition)]
    found = {
        name: findings([run for run in runs if run.table == index])
        for index, name in enumerate(names)
    }
    if arguments.json:
        say_json(json.format(json.encode(views.lab_json(plan, found)), indent=2))
    else:
        say(*views.lab_report(plan, found))
