"""Effects whose number is the time that is left, as a slow poison's is."""

from typing import NamedTuple

from tracker.model.campaign import Campaign
from tracker.model.definition import every_step
from tracker.model.effect import Effect
from tracker.notation.durations import DAY, HOUR, TURN, seconds, span
from tracker.notation.plurals import counted
from tracker.rules.creatures import held

_UNITS = {TURN: "turn", HOUR: "hour", DAY: "day"}


class Countdown(NamedTuple):
    text: str  # "2 turns"
    ends: int
    kills: bool


def of_effect(state: Campaign, effect: Effect) -> Countdown | None:
    definition = held.definition_for(state.rules, effect) if effect.count else None
    for trigger in definition.triggers if definition else ():
        goes_down = any(step.give == effect.name and step.count == "-1" for step in trigger.do)
        if goes_down and trigger.every and not trigger.resting:
            every, count = seconds(trigger.every), effect.count
            gone = (state.now - effect.duration.began) % every
            return Countdown(
                counted(count, _UNITS[every]) if every in _UNITS else span(count * every),
                state.now + count * every - gone,
                any(step.status == "dead" for step in every_step(trigger.do)),
            )
    return None
