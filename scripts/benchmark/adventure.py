"""What an adventure of 500 rooms costs: to load, at start-up, and in an ordinary command."""

import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from scripts.benchmark.timing import call_ms, empty_ms, heading, row, start_ms
from tests.support.adventures import long_adventure
from tests.support.terminal import app, shell

ROOMS, RUNS = 500, 15


def started(campaign):
    with app("-c", campaign) as screen:
        return start_ms(screen)


def main():
    with TemporaryDirectory() as home, patch.dict(os.environ, TRACKER_HOME=home):
        path = Path(home, "deep.md")
        path.write_text(long_adventure(ROOMS))
        names = ["bare", *(f"deep{run}" for run in range(RUNS))]
        for name in names:
            shell("new", name, "--rules", "5e")
            shell("do", "-c", name, "add Rollo pc hp=900")
        loads = [call_ms("do", "-c", name, f'load "{path}"') for name in names[1:]]
        shell("do", "-c", "deep0", "room 250")
        timers = {
            "`tracker do`": lambda name: call_ms("do", "-c", name, "dmg Rollo 1"),
            "Start of the app, in a room": started,
        }
        heading("× the empty app's start", "no adventure", f"{ROOMS} rooms")
        for label, timer in timers.items():
            trials = [(empty_ms(), timer("bare"), timer("deep0")) for _ in range(RUNS)]
            floor, bare, deep = (median(times) for times in zip(*trials, strict=True))
            row(label, f"{bare / floor:.2f}", f"{deep / floor:.2f}")
        row(f"Loading them ({path.stat().st_size // 1024} KB)", "", f"{median(loads) / floor:.1f}")
