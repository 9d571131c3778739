"""An outcome that waits: its totals, and a row for each hit."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.campaign import Campaign
from tracker.model.pending import Hit, Outcome
from tracker.notation.plurals import counted, possessive
from tracker.notation.text import listed
from tracker.rules.creatures import armour, held
from tracker.rules.effects import immunity
from tracker.rules.health import damage
from tracker.views.phrases.rolls import ac_figure, defence_lines
from tracker.views.phrases.step_shapes import are_workings
from tracker.views.phrases.steps import BRIEF, steps_text


def outcome_source(outcome: Outcome) -> str:
    if not (outcome.action and outcome.attackers):
        return outcome.action or "Damage after the save"
    return f"{possessive(listed(outcome.attackers, most=3))} {outcome.action}"


def _dealt(state: Campaign, hit: Hit) -> int:
    return sum(
        p.dealt for p in damage.after_defences(state.rules, state.creatures[hit.target], hit)
    )


def _brings(state: Campaign, hit: Hit) -> str:
    steps = hit.steps
    if are_workings(steps):
        return "worked out as it is applied"
    target, by_spell = state.creatures[hit.target], "spell" in hit.qualities
    names = dict.fromkeys(name for step in steps for name in (step.give, step.part_of) if name)
    immune = [name for name in names if immunity.is_immune(state.rules, target, name, by_spell)]
    resisted = [f"cannot be {name}" for name in immune]
    landing = (step for step in steps if step.give not in immune and step.part_of not in immune)
    return ", ".join(filter(None, [steps_text(landing, BRIEF), *resisted]))


def outcome_totals(state: Campaign, outcome: Outcome) -> str:
    """What applying it would do to each target, defences included."""
    totals: Counter[int] = Counter()
    brought: dict[int, dict[str, None]] = {}
    for hit in outcome.hits:
        lands = armour.ac_that_stops(state, hit) is None
        totals[hit.target] += _dealt(state, hit) if lands else 0
        brought.setdefault(hit.target, {})[_brings(state, hit) if lands else ""] = None
    has_damage = any(hit.parts for hit in outcome.hits)

    def text(id: int) -> str:
        name, more = state.creatures[id].name, ", ".join(filter(None, brought[id]))
        if not has_damage:
            return f"{name} ({more or 'no condition'})"
        return f"{totals[id]} to {name}" + (f" ({more})" if more else "")

    return listed(map(text, totals), most=6)


def outcome_rows(state: Campaign, outcome: Outcome) -> list[str]:
    """Numbered as `apply skip=` takes them."""
    rows = [f"{number}. {_row(state, hit)}" for number, hit in enumerate(outcome.hits, 1)]
    return rows + ([f"   {counted(outcome.misses, 'miss', 'misses')}"] if outcome.misses else [])


def untyped_warnings(state: Campaign, targets: Iterable[int]) -> list[str]:
    """No defence that depends on the type of damage can be judged without one."""
    warnings = {}
    for creature in state.present(targets):
        if lines := defence_lines(replace(held.defences(state.rules, creature), conditions=())):
            warnings[creature.kind] = f"No type given. {creature.kind}: {'; '.join(lines)}."
    return list(warnings.values())


def _row(state: Campaign, hit: Hit) -> str:
    attacker, words = state.creatures.get(hit.attacker or 0), []
    who = state.creatures[hit.target].name
    if roll := hit.roll:
        who = f"{attacker.name} at {who}" if attacker else who
        if (ac := armour.ac_that_stops(state, hit)) is not None:
            return f"{who}: {roll.total} now misses AC {ac_figure(state.rules, ac)}"
        words.append(
            f"{roll.total if roll.face else ''} {'CRITICAL' if hit.crit else 'hits'}".strip()
        )
    if hit.save_roll:
        total = hit.save_roll[0]
        words.append(
            f"save {'' if total is None else f'{total} '}{'made' if hit.saved else 'failed'}"
        )
    if hit.parts:
        kinds = "/".join(dict.fromkeys(kind for _, kind in hit.parts if kind))
        words.append(f"{_dealt(state, hit)} {kinds or 'damage'}")
    return f"{who}: {', '.join(filter(None, [*words, _brings(state, hit)]))}"


def unfit_warning(state: Campaign, outcome: Outcome) -> str:
    rows = [str(n) for n, hit in enumerate(outcome.hits, 1) if hit.target in outcome.unfit]
    names = listed(creature.name for creature in state.present(outcome.unfit))
    if not rows:
        return ""
    return f"{outcome.action} is not meant for {names}. To leave out: apply skip={','.join(rows)}."
