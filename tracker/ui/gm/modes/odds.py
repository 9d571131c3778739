"""The page of a fight's odds."""

from collections.abc import Sequence
from typing import TypeVar, get_args

from msgspec.structs import replace

from tracker.commands import coming_fights
from tracker.simulation.jobs import Picks, Slots
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes.adding import Add
from tracker.ui.gm.odds_watch import OddsWatch
from tracker.ui.toolkit.lines import Line, paragraphs, plain, rule
from tracker.ui.toolkit.picker import Pager
from tracker.views import odds as views

T = TypeVar("T")
_CATCHES = (0, 1, 2, 3, 4, 6, 10)


def _after(now: T, choices: Sequence[T]) -> T:
    return choices[(choices.index(now) + 1) % len(choices)] if now in choices else choices[0]


class OddsPage(Pager):
    hints = (
        ("a", "add"),
        ("p", "picks"),
        ("c", "area"),
        ("s", "slots"),
        ("f", "finish"),
        ("Tab", "other fight"),
        ("Esc", "close"),
    )

    def __init__(self, gm: GmController) -> None:
        super().__init__(gm, self._lines)
        self.gm = gm
        self.watch = gm.odds = gm.odds or OddsWatch(gm.session.library.bestiary)
        self.watch.fight = coming_fights.names(self.gm.state)[0]
        self.watch.follow(gm.state)

    def press(self, key: str) -> None:
        watch, old = self.watch, self.watch.assumptions
        changed = {
            "p": replace(old, picks=_after(old.picks, get_args(Picks))),
            "c": replace(old, catches=_after(old.catches, _CATCHES)),
            "s": replace(old, slots=_after(old.slots, get_args(Slots))),
            "f": replace(old, finishes=not old.finishes),
        }
        if key in changed:
            watch.assumptions = changed[key]
        elif key == "tab":
            watch.fight = _after(watch.fight, coming_fights.names(self.gm.state))
        elif key == "a":
            watch.fight, self.gm.mode = "", Add(self.gm)
        else:
            super().press(key)
        watch.follow(self.gm.state)

    def _lines(self, width: int) -> list[Line]:
        watch = self.watch
        so_far = " so far" if watch.is_busy else ""
        count = f"{watch.odds.fights:,} fights{so_far}" if watch.odds else ""
        rows = [rule(width, f"The odds of {watch.fight or 'this fight'}", count)]
        rows += paragraphs([watch.trouble], width, "warn") if watch.trouble else []
        if watch.odds:
            headline, cost, *figures = views.lines(watch.odds)
            rows += [*paragraphs([headline], width, "strong"), *paragraphs([cost], width)]
            rows += map(plain, figures)
        elif watch.is_busy:
            rows.append(plain("Playing it out…", "dim"))
        caveats = views.caveats(watch.plan) if watch.plan else []
        return [*rows, (), *paragraphs(caveats, width, "dim")]
