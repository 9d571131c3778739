"""Measure what a shared server depends on, through the installed program. Linux only.

python -m scripts.stress [--only TRIAL...]
"""

import argparse
import json
import os
import random
import select
import shlex
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

from tests.support import openssh
from tests.support.terminal import PATIENCE, TRACKER, app, shell
from tracker.storage import naming, tables
from tracker.storage.database import Database

FULL = 90_000
HIT = "dmg Rollo 1"
KILLS, HITS_A_RUN = 500, 40
WRITERS, ACTIONS = 8, 200
WATCHERS, TIMED_ACTIONS = 20, 100
IDLE_SECONDS = 30

chance = random.Random(1)


def hits_taken():
    table = json.loads(shell("show", "--json"))
    return next(FULL - one["hp"] for one in table["creatures"] if one["name"] == "Rollo")


def writer(*commands):
    return subprocess.Popen([TRACKER, "do", *commands], stdout=subprocess.PIPE, text=True)


def read_through(path):
    """Raises if any page, state or action is damaged."""
    with closing(Database(path.stem, path)) as database, database.reading() as sql:
        tables.verify(sql)


def time_a_run():
    """The seconds before its first action is acknowledged, and the seconds after."""
    began = perf_counter()
    with writer(*[HIT] * HITS_A_RUN) as child:
        child.stdout.readline()
        first = perf_counter()
        child.stdout.read()
    return first - began, perf_counter() - first


def kills():
    starting, working = time_a_run()
    saved, landed, acknowledged, lost, extra = hits_taken(), 0, 0, 0, 0
    for attempt in range(4 * KILLS):
        with writer(*[HIT] * HITS_A_RUN) as child:
            # Most are aimed at the writing and closing, which is the smaller part of a run.
            printed = child.stdout.readline() if attempt % 5 else ""
            sleep(chance.uniform(0, working if printed else starting))
            child.kill()
            told = (printed + child.stdout.read()).count("damage")
        before, saved = saved, hits_taken()
        acknowledged += told
        lost += max(0, before + told - saved)
        extra += max(0, saved - before - told - 1)  # One may be saved and not yet acknowledged.
        landed += child.returncode == -signal.SIGKILL
        if landed == KILLS:
            break
    copies = sorted(naming.backup_folder("kills").glob("*.db"))
    for path in (naming.campaign_path("kills"), *copies):
        read_through(path)
    print(
        f"{landed} kills: of {acknowledged:,} acknowledged actions {lost} lost, {extra} repeated; "
        f"the file opened after each, and it and its {len(copies)} backups read through whole."
    )
    return (landed, lost, extra) == (KILLS, 0, 0)


def writers():
    began = perf_counter()
    scripts = [[f"supply w{who} {n + 1}" for n in range(ACTIONS)] for who in range(WRITERS)]
    children = [writer(*script) for script in scripts]
    for child in children:
        child.communicate(timeout=6 * PATIENCE)
    took, export = perf_counter() - began, json.loads(shell("export"))
    done = [one["command"] for one in export["history"] if one["command"].startswith("supply")]
    in_order = all(list(filter(set(script).__contains__, done)) == script for script in scripts)
    counts = [export["campaign"]["supplies"][f"w{who}"] for who in range(WRITERS)]
    print(f"{WRITERS} writers x {ACTIONS} actions: {len(done):,} present, in {took:.1f} s.")
    return in_order and counts == [ACTIONS] * WRITERS


def delays_of_a_hit(gm, screens, hp):
    """The milliseconds from the GM's Enter until each screen has been sent the new number."""
    gm.type(f":{HIT}")
    sleep(chance.uniform(0.2, 0.3))  # Out of step with the screens' polling.
    for screen in (gm, *screens):
        screen.settle(0)
    waiting = {screen: len(screen.received) for screen in screens}
    began = perf_counter()
    gm.type("⏎")
    while waiting:
        assert perf_counter() - began < PATIENCE, "A screen has stopped following."
        for screen in select.select(list(waiting), [], [], PATIENCE)[0]:
            screen.read(0)
            # Only the digits that changed are sent.
            if f"{hp % 10}/".encode() in screen.received[waiting[screen] :]:
                del waiting[screen]
    return [1000 * (screen.last_read - began) for screen in screens]


def watchers():
    with ExitStack() as stack:
        gm = stack.enter_context(app()).expect("? help")
        screens = [stack.enter_context(app("watch")).expect("? help") for _ in range(WATCHERS)]
        rounds = [delays_of_a_hit(gm, screens, FULL - n - 1) for n in range(TIMED_ACTIONS)]
        for screen in screens:
            screen.expect(f"{FULL - TIMED_ACTIONS}/")
    each, last = [delay for one in rounds for delay in one], [max(one) for one in rounds]
    slow = quantiles(last, n=20)[-1]
    print(
        f"{TIMED_ACTIONS} actions on {WATCHERS} screens: on any one in {median(each):.0f} ms "
        f"(median) and {quantiles(each, n=20)[-1]:.0f} ms (95th percentile); "
        f"on all in {slow:.0f} ms (95th percentile; target 150)."
    )
    return slow <= 150


def status(pid):
    return Path(f"/proc/{pid}/stat").read_text().split()


def is_running(pid):
    """One that has exited is listed, as Z, until init gets round to it."""
    try:
        return status(pid)[2] != "Z"
    except OSError:
        return False


def seconds_to_vanish(pid, drop):
    began = perf_counter()
    drop()
    while is_running(pid) and perf_counter() - began < PATIENCE:
        sleep(0.001)
    return perf_counter() - began


def dropped_ssh_links(home):
    with openssh.serving(home) as server:
        server.authorize(server.keys["gm"].read_text())
        pid = home / "pid"
        for call in ([], ["watch"]) * 5:
            program = shlex.join(["env", f"TRACKER_HOME={home}", TRACKER, *call])
            with server.connect("gm", f"echo $$ >{pid}; exec {program}") as link:
                link.expect("? help")
                yield seconds_to_vanish(pid.read_text().strip(), link.process.kill)


def hangups():
    times = []
    for call in ([], ["watch"]) * 5:
        with app(*call) as screen:
            times.append(seconds_to_vanish(screen.expect("? help").process.pid, screen.hang_up))
    if missing := openssh.what_is_missing():
        print(f"No hang-ups over SSH: {missing}.")
    else:
        times += dropped_ssh_links(Path(os.environ["TRACKER_HOME"]))
    print(f"{len(times)} hang-ups: every process gone in {1000 * max(times):.0f} ms (target 1000).")
    return max(times) <= 1


def cpu_seconds(screen):
    user, system = status(screen.process.pid)[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def idle():
    with app() as gm, app("watch") as players:
        screens = {"GM's": gm, "players'": players}
        for screen in screens.values():
            screen.expect("? help").settle(1)
        before = {screen: cpu_seconds(screen) for screen in screens.values()}
        sleep(IDLE_SECONDS)
        held = True
        for name, screen in screens.items():
            share, sent = (cpu_seconds(screen) - before[screen]) / IDLE_SECONDS, screen.settle(0)
            print(f"The {name} screen, idle: {sent} bytes, {share:.2%} of a core (target 0.5%).")
            held &= not sent and share < 0.005
    return held


def main():
    trials = {trial.__name__: trial for trial in (kills, writers, watchers, hangups, idle)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=trials, default=trials)
    missed = []
    for name in parser.parse_args().only:
        with tempfile.TemporaryDirectory() as home:
            os.environ["TRACKER_HOME"] = home
            shell("new", name, "--seed", 1)
            shell("do", f"add Rollo pc hp={FULL}", "add ogre", "add goblin x4", "fight")
            if not trials[name]():
                missed.append(name)
    return f"Missed: {', '.join(missed)}." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
