"""The odds of a fight, worked out in the background and kept up with the table."""

import os
from operator import is_not

from tracker.commands import coming_fights
from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.simulation import planning
from tracker.simulation.crew import Crew
from tracker.simulation.jobs import Assumptions
from tracker.simulation.odds import Odds, added_up
from tracker.simulation.planning import Plan
from tracker.views import odds as views

FIGHTS = 1000
_FIRST_SHOWN = 5  # Fights. Then the figures are redrawn each time there are half as many again.


class OddsWatch:
    def __init__(self, bestiary: Bestiary) -> None:
        self.bestiary = bestiary
        self.assumptions = Assumptions()
        self.fight = ""  # A prepared one, in place of that on the table.
        self.plan: Plan | None = None
        self.odds: Odds | None = None
        self.trouble = ""
        self._crew: Crew | None = None
        self._asked: tuple[object, ...] = ()

    @property
    def is_busy(self) -> bool:
        return self._crew is not None

    @property
    def headline(self) -> str:
        return f"Odds: {views.headline(self.odds) if self.odds else '…'}"

    def follow(self, state: Campaign) -> bool:
        """Whether there is something new to show."""
        asked = state, self.assumptions, self.fight
        if len(asked) != len(self._asked) or any(map(is_not, asked, self._asked)):
            self._asked = asked
            self._begin(state)
            return True
        if not (self._crew and self.plan):
            return False
        is_done, results = self._crew.is_done, self._crew.results
        if not is_done and len(results) < (self.odds.fights * 1.5 if self.odds else _FIRST_SHOWN):
            return False
        if results:
            self.odds = added_up(self.plan.job.tables[0], (found for (found,) in results))
        if is_done:
            self.trouble = "" if len(results) == FIGHTS else "The simulation stopped early."
            self._crew = None
        return True

    def _begin(self, state: Campaign) -> None:
        self.stop()
        self.plan, self.odds, self.trouble = None, None, ""
        try:
            bands = coming_fights.bands_for(state, self.fight)
            self.plan = planning.for_odds(state, self.bestiary, bands, self.assumptions, 0, FIGHTS)
        except TrackerError as error:
            self.trouble = str(error)
            return
        # One core is left for the keys.
        self._crew = Crew(
            self.plan.job, 0, max(1, min(4, (os.cpu_count() or 1) - 1)), politely=True
        )

    def stop(self) -> None:
        if self._crew:
            self._crew.stop()
        self._crew = None
