"""Days of fights and rests under one rule set, and comparing rule sets by many such runs."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.campaign import Campaign
from tracker.model.events.health import Cured, HealedByHitDie
from tracker.model.intents.base import Intent
from tracker.model.intents.fights import EndFight
from tracker.model.intents.health import ClearEffects, Stabilize
from tracker.model.intents.roster import Deploy, Remove
from tracker.model.intents.time import (
    BeginRest,
    Engage,
    Ignore,
    PassTime,
    Resume,
    SpendHitDice,
    Stop,
)
from tracker.model.pending import Encounter
from tracker.notation.durations import DAY, HOUR, TURN, seconds
from tracker.notation.values import RestKind
from tracker.rules.creatures import recoveries
from tracker.rules.engine import Stepped
from tracker.rules.rests import hit_dice, limits
from tracker.simulation import builds, setting_aside
from tracker.simulation.fighting import Play, Watcher, is_up
from tracker.simulation.jobs import Expedition, Job
from tracker.simulation.odds import Estimate, chance, dice_for, mean
from tracker.simulation.tactics import Tactics

MOST_FIGHTS = 12  # In a day.
MOST_DAYS_LAID_UP = 120
RESTS_BELOW = 0.8  # Of the party's hit points. Under it they take a short rest, if they can.
HEALS_BELOW = 0.5  # Of one character's. Under it, after any rest, a healer steps in.
GOES_ON_ABOVE = 0.7  # Of the party's. They also need everyone on their feet.
_MOST_QUESTIONS = 200


class _Run:
    def __init__(
        self, job: Job, index: int, tactics: Tactics, number: int, watcher: Watcher | None
    ) -> None:
        self.job, self.number, self.watcher = job, number, watcher
        self.play = Play(job.tables[index], dice_for(job.seed, number), tactics, self._count)
        self.healing = self.hit_dice = self.rests_broken = self.fights_won = self.fights = 0
        self.wiped_out = False
        self._places = self.state.places

    def _count(self, before: Campaign, step: Stepped) -> None:
        for _, event in step.events:
            if isinstance(event, Cured) and event.after.pc:
                self.healing += event.after.hp - event.before.hp
            self.hit_dice += isinstance(event, HealedByHitDie)
        if self.watcher:
            self.watcher(before, step)

    @property
    def state(self) -> Campaign:
        return self.play.state

    @property
    def health(self) -> float:
        party = self.state.party
        return sum(max(0, member.hp) for member in party) / max(1, sum(m.max_hp for m in party))

    def day(self, number: int) -> None:
        began = self.state.now
        self.play.state = replace(self.state, places=self._places)
        for fight in range(MOST_FIGHTS):
            is_fit = self.health > GOES_ON_ABOVE and all(map(is_up, self.state.party))
            has_withdrawn = self.state.places is not self._places
            if self.wiped_out or has_withdrawn or not is_fit or self.state.now - began > DAY // 2:
                break
            # Each fight has dice of its own, so that rule sets meet the same luck in it.
            self.play.dice = dice_for(self.job.seed, self.number, number, fight)
            self.play.do(Deploy(self.job.fights[self.fights % len(self.job.fights)]))
            self.fights += 1
            self.fights_won += self._fight()
            self._recover()
            self._spend_time(PassTime(TURN, "light", by_turns=True))
        self.play.dice = dice_for(self.job.seed, self.number, number, MOST_FIGHTS)
        self._heal(below=1)  # Slots that are left would be wasted.
        self._night(began + DAY)

    def _fight(self) -> bool:
        play = self.play
        play.fight()
        friends, foes = play.sides
        if not friends:
            play.leave_the_dying()
            self.wiped_out = True
        if dying := tuple(member.id for member in self.state.party if member.status == "dying"):
            play.do(Stabilize(dying))
        if others := tuple(creature.id for creature in self.state.in_order if creature.foe):
            play.do(Remove(others))
        play.do(EndFight())
        costly = builds.of_game(self.state.rules.game.name).stops_after_a_fight
        if ids := tuple(m.id for m in self.state.party if any(map(m.effect, costly))):
            play.do(ClearEffects(ids, costly))
        return bool(friends) and not foes

    def _recover(self) -> None:
        self._heal(below=0)
        if self.health < RESTS_BELOW and self._may_take("short"):
            self._rest("short")
        self._heal(below=HEALS_BELOW)

    def _heal(self, below: float) -> None:
        for id in [member.id for member in self.state.party] if not self.wiped_out else ():
            while is_up(healer := self.state.creatures[id]):
                healed = self.healing
                if not self.play.cure(healer, False, below) or self.healing == healed:
                    break

    def _may_take(self, kind: RestKind) -> bool:
        state = self.state
        if self.wiped_out or kind not in state.rules.rests.kinds:
            return False
        return any(not limits.bar(state, member, kind, state.now) for member in state.party)

    def _rest(self, kind: RestKind) -> None:
        self._spend_time(BeginRest(kind))
        for member in self.state.party if not self.wiped_out else ():
            while self._wants_a_hit_die(member.id, kind) and self.play.do(SpendHitDice(member.id)):
                pass

    def _wants_a_hit_die(self, id: int, kind: RestKind) -> bool:
        """After a short rest, only if little of it would be wasted."""
        member = self.state.creatures[id]
        if not hit_dice.left(member) or hit_dice.obstacle(self.state, member):
            return False
        return kind != "short" or member.max_hp - member.hp >= member.hit_dice[0].sides // 2

    def _night(self, until: int) -> None:
        """Rest to the end of the day, with the night's rest last."""
        rule = self.state.rules.rests.kinds.get("long")
        evening = until - (seconds(rule.length) if rule else 0)
        for _ in range(2):  # Once more, if a fight cuts it short.
            if evening > self.state.now:
                self._spend_time(PassTime(evening - self.state.now, "rest"))
        for _ in range(24):
            if not rule or self.wiped_out or self._may_take("long"):
                break
            self._spend_time(PassTime(HOUR, "rest"))
        if self._may_take("long"):
            self._rest("long")

    def _spend_time(self, intent: Intent) -> None:
        """Whatever wanders by is fought. After a broken rest, the party withdraws for the day."""
        play = self.play
        is_rest = not isinstance(intent, PassTime) or intent.activity == "rest"
        if not self.wiped_out:
            play.do(intent)
        for _ in range(_MOST_QUESTIONS):
            question = self.state.question
            if self.wiped_out or not question:
                break
            if not (isinstance(question, Encounter) and question.bands):
                play.do(Ignore() if isinstance(question, Encounter) else Resume())
                continue
            self.rests_broken += is_rest
            play.do(Engage())
            if is_rest:
                play.state = setting_aside.in_safety(self.state)
            self._fight()
            self._heal(below=0)
            if isinstance(intent, BeginRest) and not self.wiped_out:
                play.do(Resume())
        if self.state.rest or self.state.question:
            play.do(Stop())

    def lie_up(self) -> int:
        """The days of rest in safety until all who live are whole."""
        self.play.state = setting_aside.in_safety(self.state)
        self.wiped_out, began = False, self.state.now
        while self.health < 1 and self.state.party:
            if self.state.now - began >= MOST_DAYS_LAID_UP * DAY:
                break
            day, health = self.state.now, self.health
            self._heal(below=1)
            self._night(day + DAY)
            is_mending = any(recoveries.due_for(self.state.rules, m) for m in self.state.party)
            if self.health <= health and not is_mending and self._may_take("extended"):
                self._rest("extended")
            if self.state.now == day:
                break
        return -(-(self.state.now - began) // DAY)


def run_one(
    job: Job, index: int, tactics: Tactics, number: int, watcher: Watcher | None = None
) -> Expedition:
    run, days = _Run(job, index, tactics, number, watcher), 0
    while days < job.days and not run.wiped_out:
        run.day(days)
        days += 1
    healing, hit_dice_spent, wiped_out = run.healing, run.hit_dice, run.wiped_out
    laid_up = run.lie_up()
    deaths = len(job.tables[index].party) - len(run.state.party)
    return Expedition(
        index,
        run.fights_won,
        days,
        deaths,
        healing,
        hit_dice_spent,
        run.rests_broken,
        laid_up if run.state.party else None,
        wiped_out,
    )


class Findings(Struct, frozen=True):
    """For one rule set. Each is the mean of a run."""

    fights_a_day: Estimate
    deaths: Estimate
    wiped_out: Estimate
    healing_used: Estimate
    hit_dice_used: Estimate
    rests_broken: Estimate
    days_laid_up: Estimate


def findings(runs: Sequence[Expedition]) -> Findings:
    return Findings(
        mean([run.fights_won / run.days for run in runs]),
        mean([run.deaths for run in runs]),
        chance([run.wiped_out for run in runs]),
        mean([run.healing for run in runs]),
        mean([run.hit_dice for run in runs]),
        mean([run.rests_broken for run in runs]),
        mean([run.days_laid_up for run in runs if run.days_laid_up is not None] or [0]),
    )
