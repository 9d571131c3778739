"""Everything about one creature, the most needed first."""

from collections.abc import Iterator

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.monster import Monster
from tracker.notation.classes import classes_text
from tracker.rules.creatures import held, sizes, spells
from tracker.ui.gm.panes import actions
from tracker.ui.gm.panes.memory import remembered
from tracker.ui.toolkit.gauges import pips, pool_rows, use_rows
from tracker.ui.toolkit.lines import Line, joined, packed, paragraphs, plain, rule, wrap
from tracker.views import outlooks, sheet, stat_block, summaries
from tracker.views.phrases.creatures import effect_details, effect_name
from tracker.views.phrases.rolls import ac_text, changes_to_rolls, defence_lines
from tracker.views.phrases.rooms import xp_text


def pane(
    state: Campaign,
    creature: Creature,
    width: int,
    whole: bool = False,
    lone_bar: bool = True,
    lists_spells: bool = True,
) -> list[Line]:
    """`whole` adds the prose, which only a large space has room for."""
    monster, is_up = state.monsters.get(creature.monster), creature is state.active
    rows = [_title(state, creature, monster, width)]
    if not creature.lair and (lone_bar or len(creature.pools) > 1):
        rows += pool_rows(creature.pools, width)
    if marks := summaries.marks(state, creature, in_pane=True):
        rows += wrap(joined(marks, "  "), width)
    for line in _details(state, creature, whole):
        rows += wrap(line, width)
    facts = sheet.facts(state, creature)
    as_target = packed(map(plain, [*(f"{fact}," for fact in facts[:-1]), *facts[-1:]]), width)
    as_target += remembered(state, creature, _defence_rows, width)
    uses = remembered(state, creature, _use_rows, (width, bool(state.combat) and not whole))
    own = remembered(state, creature, actions.rows, (width, whole))
    magic = [*own.casting, *(own.spells if lists_spells else ())]
    if whole or creature.pc:
        rows += [*as_target, *uses, *own.on_turn, *own.off_turn, *magic]
    elif is_up:
        rows += [*own.on_turn, *uses, *magic, *own.off_turn, *as_target]
    else:
        rows += [*as_target, *uses, *own.off_turn, *own.on_turn, *magic]
    rows += own.traits
    if creature.lair:
        rows += actions.lair_rows(state, creature, width, is_bare=len(rows) == 1)
    if creature.pc or creature.health.split:
        rows += paragraphs(outlooks.of_creature(state, creature), width, "dim")
    xp, is_reached = xp_text(state, creature)
    if xp and is_reached:
        rows.insert(1, plain(xp, "good"))
    elif xp and (whole or not state.combat):
        rows += paragraphs([xp], width, "dim")
    return rows + remembered(state, creature, _figure_rows, width)


def _title(state: Campaign, creature: Creature, monster: Monster | None, width: int) -> Line:
    detail = " · ".join(filter(None, (ac_text(state, creature), _rank(creature, monster))))
    if creature is state.active:
        return rule(width, f"▶ {creature.name}", detail, "key")
    return rule(width, creature.name, detail)


def _rank(creature: Creature, monster: Monster | None) -> str:
    if creature.stats.classes:
        return classes_text(creature.stats.classes)
    if creature.pc:
        return f"level {creature.stats.level}"
    return f"CR {monster.cr}" if monster and monster.cr else ""


def _details(state: Campaign, creature: Creature, whole: bool) -> Iterator[Line]:
    saves, health = state.rules.game.death_saves, creature.health
    if saves and creature.pc and not creature.dead and (creature.down or health.failures):
        passed = (f"saved {pips(health.successes, saves.successes)}  ", "good")
        failed = (f"failed {pips(health.failures, saves.failures)}", "bad")
        yield ("Death ", "dim"), *([passed] if creature.status == "dying" else []), failed
    if not creature.dead:
        for effect in creature.effects:
            details = [effect_details(state, effect), "secret" if effect.secret else ""]
            yield (
                (f"{effect_name(state, effect)} ", "effect"),
                (", ".join(filter(None, details)), "dim"),
            )
            if whole and (known := held.definition_for(state.rules, effect)) and known.about:
                yield ((f"  {known.about}", ""),)
        yield from remembered(state, creature, _roll_rows, whole)
        for each in held.of(state.rules, creature) if whole else ():
            if each.definition.kind == "trait" and each.definition.about and not creature.monster:
                yield (f"{each.name} ", "effect"), (each.definition.about, "")
    if creature.label != creature.name and (creature.appearance.alias or not creature.hidden):
        yield ((f"Players see {creature.label}", "dim"),)
    if creature.note:
        yield ((creature.note, "warn"),)


def _roll_rows(state: Campaign, creature: Creature, whole: bool) -> list[Line]:
    changes = changes_to_rolls(state, creature, whole and not creature.monster)
    return [((f"{rolls}: ", "strong"), (text, "")) for rolls, text in changes]


def _defence_rows(state: Campaign, creature: Creature, width: int) -> list[Line]:
    lines = defence_lines(held.defences(state.rules, creature))
    saves = [f"{name.title()} {figure}" for name, figure in sheet.saves(state, creature).items()]
    items = [plain("Saves", "dim"), *map(plain, saves)] if saves else []
    return [*(row for line in lines for row in wrap(((line, ""),), width)), *packed(items, width)]


def _use_rows(state: Campaign, creature: Creature, shape: tuple[int, bool]) -> list[Line]:
    width, is_fighting = shape
    dice = () if is_fighting else creature.hit_dice
    return use_rows(dice, spells.other_features(state, creature), width)


def _figure_rows(state: Campaign, creature: Creature, width: int) -> list[Line]:
    rows = paragraphs(filter(None, [sheet.skills(state, creature)]), width, "dim")
    rows += packed((plain(score, "dim") for score in sheet.scores(state, creature)), width)
    monster, build = state.monsters.get(creature.monster), sizes.build(state.rules, creature)
    lines = [build and f"Build: {build}"]
    lines += [*stat_block.body_lines(monster), stat_block.summary(monster)] if monster else []
    return rows + paragraphs(filter(None, lines), width, "dim")
