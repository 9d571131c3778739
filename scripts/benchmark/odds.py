"""Simulated fights, as whole processes, and the first estimate in the app."""

import time
from statistics import median

from scripts.benchmark.timing import call_ms, empty_ms, heading, press, row, start_ms, until
from tests.support.terminal import ESC, app, shell

# The party's level, and its foes.
FIGHTS = {
    "four orcs and an ogre": (3, ("orc x4", "ogre")),
    "an adult red dragon": (13, ("adult red dragon",)),
    "a lich": (13, ("lich",)),
    "40 goblins": (6, ("goblin x40",)),
}
# Hit points at first level and for each after it, and AC.
PARTY = {"fighter": (12, 8, 18), "rogue": (9, 6, 14), "cleric": (10, 7, 18), "wizard": (7, 5, 12)}


def _set_up(campaign, level, foes):
    shell("new", campaign, "--rules", "5e")
    party = (
        f"add {name} pc hp={first + later * (level - 1)} ac={ac} class={name} level={level}"
        for name, (first, later, ac) in PARTY.items()
    )
    shell("do", "-c", campaign, *party, *(f"add {foe}" for foe in foes))


def _in_the_app(campaign):
    """Milliseconds to the first estimate, and for a key while the rest is being played."""
    with app("-c", campaign) as screen:
        start_ms(screen)
        screen.settle()
        screen.received, began = b"", time.perf_counter()
        screen.type("%")
        first = (until(screen, b"Someone") - began) * 1000
        screen.type(ESC)
        screen.settle(0.02)
        return first, median(press(screen, key)[0] for key in "jkjkj")


def odds(rounds):
    heading("1,000 fights, × the empty app's start", "two cores", "one", "First estimate", "A key")
    for number, (foes, fight) in enumerate(FIGHTS.items()):
        campaign, ratios, shown = f"odds{number}-{time.time_ns()}", {2: [], 1: []}, []
        _set_up(campaign, *fight)
        for _ in range(max(1, rounds // 5)):
            for jobs, found in ratios.items():
                floor = median(empty_ms() for _ in range(3))
                found.append(call_ms("odds", "-c", campaign, "--jobs", jobs) / floor)
            shown.append(_in_the_app(campaign))
        first, key = (median(times) for times in zip(*shown, strict=True))
        row(
            foes, *(f"{median(r):.0f}" for r in ratios.values()), f"{first:.0f} ms", f"{key:.1f} ms"
        )
