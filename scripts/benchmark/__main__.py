"""Prints every figure as a Markdown table. Name parts to run only those."""

import argparse
import compileall
import os
import random
import tempfile
import time
from pathlib import Path
from statistics import median

import tracker
from scripts.benchmark import adventure, inputs, page
from scripts.benchmark.odds import odds
from scripts.benchmark.timing import (
    QUIET,
    call_ms,
    empty_app,
    heading,
    memory_mb,
    middle_and_tail,
    press,
    row,
    start_ms,
    until,
)
from tests.support.terminal import ESC, app
from tracker.session.session import Session
from tracker.storage import campaigns

TABLES = {"usual": (12, 200), "mass": (1000, 200), "old": (12, 100_000)}
# Keys that lead up to it, the keys that are timed one by one, and keys that tidy up.
KEYS = {
    "next turn": ("", "n", ""),
    "damage": ("C7", "⏎", ""),
    "undo": ("C7⏎", "u", ""),
    "moving": ("\x1b[H", "jjkk", ""),
    "a letter of damage": ("FG", "28fi/H", ESC * 2),
    "a letter of a command": (":", "cond @f prone 3r", ESC),
    "running a command": (":heal @c 3", "⏎", ""),
    "condition": ("Fcpo3", "⏎", "u"),
    "attack": (":attack @f @a", "⏎", ""),
    "a spell": (":cast @f fireball @a,@b,@c free force", "⏎", "⏎"),
    "a letter of a spell search": ("Abf", "ire", ESC),
    "a letter of a look-up": ("\x10r", "estr", ESC),
    "a letter of a monster search": ("a", "drag", ESC),
    "a letter of a name search": ("/", "or 3", ESC),
    "a letter of a journal search": ("g", "fire", ESC),
    "opening help": ("", "?", ESC),
}


def live_in(home):
    """Not through TRACKER_HOME, which would spare the program finding the platform's folders."""
    for name in ("TRACKER_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        os.environ.pop(name, None)
    os.environ["HOME"] = str(home)


def starts(rounds):
    calls = {
        "do": ("do", "heal @a 1"),
        'do "add …"': ("do", "add troll"),
        'do "cast …"': ("do", "cast @f fireball @a,@b free force"),
        "show": ("show",),
        "show --json": ("show", "--json"),
    }
    times, memory = {}, {}
    for _ in range(rounds):
        screens = {("empty", ""): empty_app}
        for table in TABLES:
            screens["app", table] = lambda table=table: app("-c", table)
            screens["watch", table] = lambda table=table: app("watch", "-c", table)
            for name, call in calls.items():
                times.setdefault((name, table), []).append(call_ms(*call, "-c", table))
                if name.startswith("do "):
                    call_ms("do", "undo", "-c", table)
        for key, opener in screens.items():
            with opener() as terminal:
                times.setdefault(key, []).append(start_ms(terminal))
                terminal.settle(0.1)
                memory[key] = memory_mb(terminal)
    floor, least = median(times["empty", ""]), memory["empty", ""]
    heading(f"× the empty app ({floor:.0f} ms, {least:.0f} MB)", *TABLES)
    for name in ("app", "watch", *calls):
        label = f"Start of the {name}" if name == "app" else f"`tracker {name}`"
        row(label, *(f"{median(times[name, table]) / floor:.2f}" for table in TABLES))
    row("Memory of the app", *(f"{memory['app', table] / least:.2f}" for table in TABLES))


def keys(rounds):
    results, floors = {}, []
    for table in TABLES:
        with empty_app() as floor, app("-c", table) as screen:
            for terminal in (floor, screen):
                start_ms(terminal)
                terminal.settle()
            for _ in range(rounds):
                for name, (before, timed, after) in KEYS.items():
                    screen.type(before)
                    screen.settle(QUIET * 3)
                    floors.append(press(floor, "x")[0])
                    results.setdefault((name, table), []).extend(
                        press(screen, key) for key in timed
                    )
                    screen.type(after)
                    screen.settle(QUIET)
    floor = median(floors)
    heading(
        f"Key to paint, median / 95th, × the empty app ({floor:.1f} ms)",
        *TABLES,
        "Bytes, median / most",
    )
    for name in KEYS:
        ratios = (middle_and_tail([ms / floor for ms, _ in results[name, t]]) for t in TABLES)
        sizes = [size for _, size in results[name, "usual"]]
        size = f"{median(sizes):,.0f} / {max(sizes):,}"
        row(name, *(f"{middle:.1f} / {tail:.1f}" for middle, tail in ratios), size)


def long_steps(rounds):
    heading("Other", "Result")
    steps = {"A Long Rest, 48 checks at most": ("camp", "rest long rolled=" + "2," * 47 + "2")}
    steps["A year for 20 hurt characters"] = ("hospital", "pass 1y")
    steps["The same, so hurt that each heals on all 365 days"] = ("giants", "pass 1y")
    for label, (campaign, command) in steps.items():
        with app("-c", campaign) as screen:
            start_ms(screen)
            times = []
            for _ in range(rounds):
                screen.type(f":{command}")
                screen.settle(0.5)
                times.append(press(screen, "⏎")[0])
                screen.type("u")
                screen.settle(0.3)
        row(label, f"{median(times):.0f} ms")
    with app("-c", "usual") as screen:
        start_ms(screen)
        began = time.perf_counter()
        screen.type("C" + "d1⏎" * 200 + ":note BURST-OVER⏎:roll 123456⏎")
        row(
            "200 commands in one burst", f"{(until(screen, b'Roll: 123456') - began) * 1000:.0f} ms"
        )
    for table in ("usual", "old"):
        row(f"One action's cost and size, {table}", _action_cost(table))
    row("`tracker log`, old", f"{call_ms('log', '-c', 'old') / 1000:.1f} s")
    row("`tracker export`, old", f"{call_ms('export', '-c', 'old') / 1000:.1f} s")


def _action_cost(table, count=400):
    with campaigns.open_campaign(table) as store:
        session, times = Session(store, "gm"), []

        def size():
            pragmas = ("page_count", "freelist_count", "page_size")
            pages, free, each = (
                store.database.sql.execute(f"PRAGMA {p}").fetchone()[0] for p in pragmas
            )
            return (pages - free) * each

        session.run("next")
        before = size()
        for number in range(count):
            began = time.perf_counter()
            session.run(("dmg @g 2 fire", "heal @g 2", "next")[number % 3])
            times.append((time.perf_counter() - began) * 1000)
        return f"{median(times):.2f} ms, {(size() - before) / count:,.0f} bytes"


def imports(home, dice):
    heading("`tracker import`", "Seconds")
    for count in (5000, 50_000):
        path = inputs.monster_file(home / "monsters.json", count, dice)
        live_in(tempfile.mkdtemp(dir=home))
        row(f"{count:,} monsters", f"{call_ms('import', path) / 1000:.2f}")


def main():
    parts = ("starts", "keys", "steps", "odds", "adventure", "page", "imports")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep and reuse the inputs")
    options = parser.parse_args()
    dice = random.Random(options.seed)
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)  # As an installation is.
    print(f"Seed {options.seed}, {os.cpu_count()} cores, 80×24.")
    with tempfile.TemporaryDirectory() as scratch:
        live_in(options.keep or scratch)
        if not campaigns.names():
            for table, (creatures, actions) in TABLES.items():
                inputs.battle(table, creatures, actions, dice)
            inputs.camp("camp", "vf5e", 5, 60, "dungeon", dice)
            inputs.camp("hospital", "body-luck", 20, 90, "safe", dice)
            inputs.camp("giants", "body-luck", 20, 9000, "safe", dice)
            call_ms("import", inputs.monster_file(Path(scratch, "library.json"), 5000, dice))
        measures = (
            starts,
            keys,
            long_steps,
            odds,
            lambda _: adventure.main(),
            lambda _: page.main(),
        )
        measures += (lambda _: imports(Path(scratch), dice),)
        for part, measure in zip(parts, measures, strict=True):
            if part in (options.parts or parts):
                measure(options.rounds)


if __name__ == "__main__":
    main()
