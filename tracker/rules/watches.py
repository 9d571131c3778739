"""Who stays awake during a night's rest."""

from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature
from tracker.rules.durations import seconds, span
from tracker.rules.ruleset import RestRule
from tracker.rules.text import listed

Rota = list[list[Creature]]


def shift_count(rule: RestRule) -> int:
    return -(-seconds(rule.length) // seconds(rule.watch)) if rule.watch else 0


def rota(state: Campaign, rule: RestRule, resters: tuple[int, ...]) -> Rota:
    """The GM's own, or else one shift each, dealt round."""
    able = [one for one in state.present(resters) if not one.down]
    count = shift_count(rule)
    if not state.watches:
        return [able[shift::count] for shift in range(count)]
    shifts = (*state.watches, *[()] * count)[:count]
    return [[one for one in able if one.id in shift] for shift in shifts]


def describe(state: Campaign, rule: RestRule, resters: tuple[int, ...]) -> str:
    shifts = rota(state, rule, resters)
    if not shifts or not rule.watch:
        return ""
    each, length = seconds(rule.watch), seconds(rule.length)
    bare = sum(min(each, length - n * each) for n, shift in enumerate(shifts) if not shift)
    turns = ["+".join(one.public_name for one in shift[:4]) or "nobody" for shift in shifts[:12]]
    text = f"Watches of {span(each)}: {', '.join(turns)}{', ...' if len(shifts) > 12 else ''}."
    return f"{text} Nobody is awake for {span(bare)}." if bare else text


def _on_watch(state: Campaign) -> list[Creature] | None:
    """None, unless the party is bedded down."""
    rest = state.rest
    if not rest:
        return None
    rule = state.rules.rests.kinds[rest.kind]
    if rule.days:
        if rest.sleepers is None:
            return None
        rule = state.rules.rests.kinds[rule.days.night]
    if not rule.watch:
        return None
    # A check on the hour belongs to the watch that is just ending.
    slept = max(0, seconds(rule.length) - (rest.ends - state.now) - 1)
    shifts = rota(state, rule, rest.resters)
    on_watch = shifts[min(slept // seconds(rule.watch), len(shifts) - 1)]
    return on_watch + [one for one in state.party if one.id not in rest.resters and not one.down]


def all_asleep(state: Campaign) -> bool:
    return _on_watch(state) == []


def who_is_awake(state: Campaign) -> list[str]:
    awake = _on_watch(state)
    if awake is None or not state.rest:
        return []
    asleep = [one.name for one in state.present(state.rest.resters) if one not in awake]
    watch = listed(one.name for one in awake) or "nobody"
    return [f"On watch: {watch}. Asleep: {listed(asleep) or 'nobody'}."]
