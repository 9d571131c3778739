"""Everything about one creature, the most needed first."""

from collections.abc import Iterator, Sequence

from tracker.commands import stat_block
from tracker.rules import (
    characters,
    conditions,
    features,
    forecast,
    glance,
    rest_limits,
)
from tracker.rules.calendar import day_number
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature, Feature, HitDice, Pool
from tracker.rules.durations import DAY, time_left
from tracker.rules.monster import Monster
from tracker.ui.lines import Line, Span, bar, joined, packed, paragraphs, plain, rule, wrap
from tracker.ui.views.roster import health_style

_DURING = {"rest": " of rest", "light": " of light activity", "any": ""}


def _pips(left: int, most: int) -> str:
    return "●" * left + "○" * (most - left) if most <= 8 else f"{left}/{most}"


def pool_rows(pools: Sequence[Pool], width: int) -> list[Line]:
    labels = ["HP" if len(pools) == 1 else pool.name.title() for pool in pools]
    column = max(map(len, labels))
    figures = max(len(f"{pool.hp}/{pool.max}") for pool in pools)
    size = max(3, min(24, width - column - figures - 4))
    return [
        (
            (f" {label:<{column}} ", "dim"),
            *bar(p.hp, p.max, size, health_style(p.hp, p.max) if p is pools[-1] else "reserve"),
            (f" {p.hp}/{p.max}", "strong"),
        )
        for label, p in zip(labels, pools, strict=True)
    ]


def use_rows(dice: Sequence[HitDice], uses: Sequence[Feature], width: int) -> list[Line]:
    items = [(f"Hit Dice d{size.sides}", _pips(size.left, size.max)) for size in dice]
    items += [(one.name, _pips(one.left, one.max)) for one in uses]
    return packed((((f" {name} ", "dim"), (pips, "")) for name, pips in items), width)


def pane(
    state: Campaign, one: Creature, width: int, whole: bool = False, lone_bar: bool = True
) -> list[Line]:
    """`whole` adds the prose, which only the full page has room for."""
    monster = state.blocks.get(one.block)
    rank = f"level {one.level}" if one.pc else f"CR {monster.cr}" if monster and monster.cr else ""
    detail = " · ".join(filter(None, ("" if one.ac is None else f"AC {one.ac}", rank)))
    active = one is state.active
    rows = [rule(width, "▶ " * active + one.name, detail, "key" if active else "title")]
    if not one.lair and (lone_bar or len(one.pools) > 1):
        rows += pool_rows(one.pools, width)
    marks = glance.marks(state, one, in_pane=True)
    rows += wrap(joined(marks, "  "), width) if marks else ()
    for line in _details(state, one, whole):
        rows += wrap(line, width)
    rows += use_rows(one.hit_dice, one.features, width)
    if monster:
        rows += _block(monster, one, width, whole)
    for block in state.blocks.values() if one.lair else ():
        lair = (action for action in block.actions if action.kind == "lair")
        rows += paragraphs((f"{a.name} {stat_block.action_figures(a)}" for a in lair), width)
    if one.lair and len(rows) == 1:
        rows += paragraphs(
            [f'Its action is due. Keep them here with :set {one.name} note="…"'], width, "dim"
        )
    if one.pc or one.split:
        rows += paragraphs(_prospects(state, one), width, "dim")
    rows += paragraphs(filter(None, [stat_block.saves_line(one.saves)]), width, "dim")
    rows += packed(
        (plain(f"{name.title()} {one.score(name)}", "dim") for name in one.scores), width
    )
    lines = [build and f"Build: {build}" for build in [characters.build(state.rules, one)]]
    lines += [*stat_block.body_lines(monster), stat_block.summary(monster)] if monster else []
    return rows + paragraphs(filter(None, lines), width, "dim")


def _details(state: Campaign, one: Creature, whole: bool) -> Iterator[Line]:
    saves = state.rules.game.death_saves
    if saves and one.pc and not one.dead and (one.down or one.failures):
        passed: Span = (f"saved {_pips(one.successes, saves.successes)}  ", "good")
        failed: Span = (f"failed {_pips(one.failures, saves.failures)}", "bad")
        yield ("Death ", "dim"), *([passed] if one.status == "dying" else []), failed
    for held in () if one.dead else one.conditions:
        detail = [conditions.describe(state, held), "secret" * held.secret]
        yield (f"{held.name} ", "effect"), (", ".join(filter(None, detail)), "dim")
        if whole:
            from tracker.library.condition_notes import notes

            if note := notes(state.rules.game.name).get(held.name):
                yield ((f"  {note}", ""),)
    if one.alias:
        yield ((f"Players see {one.alias}", "dim"),)
    if one.note:
        yield ((one.note, "warn"),)
    for text in stat_block.defence_lines(one.defences):
        yield ((text, ""),)


def _block(monster: Monster, one: Creature, width: int, whole: bool) -> list[Line]:
    rows: list[Line] = []
    traits = []
    for action in monster.actions:
        figures = stat_block.action_figures(action)
        if not whole and (action.kind == "trait" or not figures):
            traits.append(action.name)
            continue
        feature = features.named(one, action.name)
        spent = feature and not feature.left
        label = (f"{stat_block.action_label(action)} ", "dim" if spent else "strong")
        rows += wrap((label, ("spent, " * bool(spent), "bad"), (figures, "")), width)
        rows += paragraphs([f"  {action.text}"] * bool(whole and action.text), width, "dim")
    return rows + paragraphs([", ".join(traits)] * bool(traits), width)


def _prospects(state: Campaign, one: Creature) -> Iterator[str]:
    """What recovers next, and when each rest is next allowed."""
    if one.dead:
        return
    if one.wakes:
        yield f"1 HP at {state.when(one.wakes)}"
    waits: dict[str, list[str]] = {}
    for name, wait, during in [] if one.status == "dying" else forecast.next_recoveries(state, one):
        waits.setdefault(name, []).append(time_left(wait) + _DURING[during])
    for name, ways in waits.items():
        yield f"{name} after {' or '.join(ways)}"
    if one.benched and (times := forecast.full_recovery(state, one)):
        likely, latest = (t and day_number(state.calendar.origin + t) for t in times)
        worst = f", day {latest} at the latest" if latest and latest != likely else ""
        soon = times[0] - state.now < DAY and not worst
        yield f"Whole by {state.when(times[0]) if soon else f'day {likely}'}{worst}"
    for kind, rest in () if state.combat else state.rules.rests.kinds.items():
        if bar_ := rest_limits.bar(state, one, kind, state.now):
            why = f"from {state.by_when(bar_.lifts)}" if bar_.lifts else bar_.reason
            yield f"{rest.title} {why}"
