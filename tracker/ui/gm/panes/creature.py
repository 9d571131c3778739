"""Everything about one creature, the most needed first."""

from collections.abc import Iterator

from tracker.content import game_packs
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.monster import Monster
from tracker.rules.creatures import figures, sizes
from tracker.ui.toolkit.gauges import pips, pool_rows, use_rows
from tracker.ui.toolkit.lines import Line, joined, packed, paragraphs, plain, rule, wrap
from tracker.views import outlooks, stat_block, summaries
from tracker.views.phrases.creatures import effect_details


def pane(
    state: Campaign, creature: Creature, width: int, whole: bool = False, lone_bar: bool = True
) -> list[Line]:
    """`whole` adds the prose, which only the full page has room for."""
    monster = state.monsters.get(creature.monster)
    rows = [_title(state, creature, monster, width)]
    if not creature.lair and (lone_bar or len(creature.pools) > 1):
        rows += pool_rows(creature.pools, width)
    if marks := summaries.marks(state, creature, in_pane=True):
        rows += wrap(joined(marks, "  "), width)
    for line in _details(state, creature, whole):
        rows += wrap(line, width)
    rows += use_rows(creature.hit_dice, creature.features, width)
    if monster:
        rows += _actions(monster, creature, width, whole)
    if creature.lair:
        rows += _lair_actions(state, creature, width, is_bare=len(rows) == 1)
    if creature.pc or creature.health.split:
        rows += paragraphs(outlooks.of_creature(state, creature), width, "dim")
    rows += paragraphs(filter(None, [stat_block.saves_line(creature.stats.saves)]), width, "dim")
    scores = (f"{name.title()} {figures.score(creature, name)}" for name in creature.stats.scores)
    rows += packed((plain(score, "dim") for score in scores), width)
    build = sizes.build(state.rules, creature)
    lines = [build and f"Build: {build}"]
    lines += [*stat_block.body_lines(monster), stat_block.summary(monster)] if monster else []
    return rows + paragraphs(filter(None, lines), width, "dim")


def _title(state: Campaign, creature: Creature, monster: Monster | None, width: int) -> Line:
    stats = creature.stats
    rank = (
        f"level {stats.level}"
        if creature.pc
        else f"CR {monster.cr}"
        if monster and monster.cr
        else ""
    )
    detail = " · ".join(filter(None, ("" if stats.ac is None else f"AC {stats.ac}", rank)))
    if creature is state.active:
        return rule(width, f"▶ {creature.name}", detail, "key")
    return rule(width, creature.name, detail)


def _details(state: Campaign, creature: Creature, whole: bool) -> Iterator[Line]:
    saves, health = state.rules.game.death_saves, creature.health
    if saves and creature.pc and not creature.dead and (creature.down or health.failures):
        passed = (f"saved {pips(health.successes, saves.successes)}  ", "good")
        failed = (f"failed {pips(health.failures, saves.failures)}", "bad")
        yield ("Death ", "dim"), *([passed] if creature.status == "dying" else []), failed
    if not creature.dead:
        for effect in creature.effects:
            details = [effect_details(state, effect), "secret" if effect.secret else ""]
            yield (f"{effect.name} ", "effect"), (", ".join(filter(None, details)), "dim")
            if whole and (
                note := game_packs.pack(state.rules.game.name).conditions.get(effect.name)
            ):
                yield ((f"  {note}", ""),)
    if creature.label != creature.name and (creature.appearance.alias or not creature.hidden):
        yield ((f"Players see {creature.label}", "dim"),)
    if creature.note:
        yield ((creature.note, "warn"),)
    for text in stat_block.defence_lines(creature.stats.defences):
        yield ((text, ""),)


def _actions(monster: Monster, creature: Creature, width: int, whole: bool) -> list[Line]:
    rows: list[Line] = []
    traits = []
    for action in monster.actions:
        numbers = stat_block.action_figures(action)
        if not whole and (action.kind == "trait" or not numbers):
            traits.append(action.name)
            continue
        feature = creature.feature(action.name)
        spent = feature is not None and not feature.left
        label = (f"{stat_block.action_label(action)} ", "dim" if spent else "strong")
        rows += wrap((label, ("spent, " if spent else "", "bad"), (numbers, "")), width)
        if whole and action.text:
            rows += paragraphs([f"  {action.text}"], width, "dim")
    return rows + paragraphs([", ".join(traits)] if traits else [], width)


def _lair_actions(state: Campaign, lair: Creature, width: int, is_bare: bool) -> list[Line]:
    present = dict.fromkeys(other.monster for other in state.creatures.values() if other.monster)
    actions = [a for id in present for a in state.monsters[id].actions if a.kind == "lair"]
    if actions or not is_bare:
        return paragraphs((f"{a.name} {stat_block.action_figures(a)}" for a in actions), width)
    return paragraphs(
        [f'Its action is due. Keep them here with :set {lair.name} note="…"'], width, "dim"
    )
