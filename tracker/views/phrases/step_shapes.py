"""How steps are put together, which decides how they can be told."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from tracker.model.definition import Step, Trigger, every_step
from tracker.notation.text import listed
from tracker.views.phrases.circumstances import comparison_text, kinds_tested


def as_told(steps: Iterable[Step]) -> list[Step]:
    """Without their bookkeeping, and with like steps made one."""
    steps = _with_timed_temp(list(steps))
    renewed = [Step(end=step.give) for step in steps if step.give]
    said = [step for step in steps if step not in renewed and not _is_a_tally(step)]
    if not any(
        step.save or step.test for step in said
    ):  # Whatever follows "ends" would seem to end too.
        said.sort(key=lambda step: step == Step(to=step.to, end=step.end))
    return list(_joined(said))


def _with_timed_temp(steps: list[Step]) -> list[Step]:
    """An effect that only times temporary HP needs no name."""
    timed = {step.part_of for step in steps if step.temp}
    timers = {s.give: s for s in steps if s.give and s.give in timed and not s.effect}
    return [
        replace(step, lasts=timers[step.part_of].lasts) if step.part_of in timers else step
        for step in steps
        if step not in timers.values()
    ]


def _is_a_tally(step: Step) -> bool:
    """Such as "fever incubating", which only keeps track of the fever."""
    if step.one_of:
        return all(map(_is_a_tally, step.one_of))
    return bool(step.part_of) and step.give.startswith(f"{step.part_of} ")


def _joined(steps: list[Step]) -> Iterator[Step]:
    """`blinded and deafened for 1h`, `ends charmed and poisoned`."""
    for _, group in groupby(steps, lambda s: replace(s, give=s.give and "?", end=s.end and "?")):
        alike = list(group)
        gives = listed(dict.fromkeys(step.give for step in alike), most=len(alike))
        ends = listed(dict.fromkeys(step.end for step in alike), most=len(alike))
        yield replace(alike[0], give=gives, end=ends)


def is_a_guard(step: Step) -> bool:
    """Whether its test is only there to spare some kinds of creature."""
    kinds, is_wanted = kinds_tested(step.test)
    only_spares = all(other == Step(end=other.end, say=other.say) for other in step.failed)
    given = (f"{later.give.replace(' ', '_')} = 0" for later in step.passed)
    return bool(step.passed and only_spares and ((kinds and not is_wanted) or step.test in given))


def has_forks(steps: Iterable[Step]) -> bool:
    return any(step.test and not is_a_guard(step) for step in every_step(steps))


def are_obscure(steps: Iterable[Step]) -> bool:
    """Whether one of their tests cannot be read out."""
    tested = (step for step in every_step(steps) if step.test and not is_a_guard(step))
    return not all(comparison_text(step.test) for step in tested)


def are_workings(steps: Iterable[Step]) -> bool:
    """Whether they work out their result by sums of their own, which a reminder says better."""
    every = list(every_step(steps))
    has_result = any(step.damage or step.temp or step.counter or step.deflect for step in every)
    return has_result and any(step.let for step in every)


def is_involved(trigger: Trigger) -> bool:
    """Whether it keeps tallies or brings triggers of its own, and so cannot be read out."""
    return are_obscure(trigger.do) or any(
        step.let
        or _is_a_tally(step)
        or (step.effect and (step.effect.triggers or step.effect.counter))
        for step in every_step(trigger.do)
    )
