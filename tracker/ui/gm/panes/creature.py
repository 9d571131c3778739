"""Everything about one creature, the most needed first."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.monster import Monster
from tracker.notation.classes import classes_text
from tracker.notation.values import ABILITIES
from tracker.rules.actions import spelling_out
from tracker.rules.creatures import armour, bonuses, figures, held, repertoire, sizes, spells
from tracker.ui.toolkit.gauges import pips, pool_rows, use_rows
from tracker.ui.toolkit.lines import Line, joined, packed, paragraphs, plain, rule, wrap
from tracker.views import outlooks, stat_block, summaries
from tracker.views.phrases.actions import action_figures, action_label, action_text
from tracker.views.phrases.creatures import effect_details, effect_name
from tracker.views.phrases.rolls import ac_text, changes_to_rolls, defence_lines
from tracker.views.phrases.rooms import xp_text

A = TypeVar("A")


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
    rows += use_rows(creature.hit_dice, spells.other_features(state, creature), width)
    rows += _remembered(state, creature, _action_rows, (width, whole))
    if creature.lair:
        rows += _lair_actions(state, creature, width, is_bare=len(rows) == 1)
    if creature.pc or creature.health.split:
        rows += paragraphs(outlooks.of_creature(state, creature), width, "dim")
    xp, is_reached = xp_text(state, creature)
    if xp and not is_reached:
        rows += paragraphs([xp], width, "dim")
    elif xp:
        rows.insert(1, plain(xp, "good"))
    rows += _remembered(state, creature, _figure_rows, width)
    build = sizes.build(state.rules, creature)
    lines = [build and f"Build: {build}"]
    lines += [*stat_block.body_lines(monster), stat_block.summary(monster)] if monster else []
    return rows + paragraphs(filter(None, lines), width, "dim")


def _title(state: Campaign, creature: Creature, monster: Monster | None, width: int) -> Line:
    stats = creature.stats
    rank = (
        classes_text(stats.classes)
        if stats.classes
        else f"level {stats.level}"
        if creature.pc
        else f"CR {monster.cr}"
        if monster and monster.cr
        else ""
    )
    detail = " · ".join(filter(None, (ac_text(state, creature), rank)))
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
            yield (
                (f"{effect_name(state, effect)} ", "effect"),
                (", ".join(filter(None, details)), "dim"),
            )
            if whole and (known := held.definition_for(state.rules, effect)) and known.about:
                yield ((f"  {known.about}", ""),)
        yield from _remembered(state, creature, _roll_rows, whole)
        for each in held.of(state.rules, creature) if whole else ():
            if each.definition.kind == "trait" and each.definition.about and not creature.monster:
                yield (f"{each.name} ", "effect"), (each.definition.about, "")
    if facts := _facts(state, creature):
        yield ((", ".join(facts), ""),)
    if creature.label != creature.name and (creature.appearance.alias or not creature.hidden):
        yield ((f"Players see {creature.label}", "dim"),)
    if creature.note:
        yield ((creature.note, "warn"),)
    for text in defence_lines(held.defences(state.rules, creature)):
        yield ((text, ""),)


def _remembered(
    state: Campaign,
    creature: Creature,
    rows: Callable[[Campaign, Creature, A], list[Line]],
    argument: A,
) -> list[Line]:
    """For rows that follow from the creature alone, which most keys leave as it is."""
    known: dict[object, list[Line]] = held.derived(state.rules, creature).memo
    key = rows, argument, held.from_the_table(state, creature)
    if key not in known:
        known[key] = rows(state, creature, argument)
    return known[key]


def _roll_rows(state: Campaign, creature: Creature, whole: bool) -> list[Line]:
    changes = changes_to_rolls(state, creature, whole)
    return [((f"{rolls}: ", "strong"), (text, "")) for rolls, text in changes]


def _figure_rows(state: Campaign, creature: Creature, width: int) -> list[Line]:
    rules = state.rules
    scores = (
        f"{name.title()} {figures.score(rules, creature, name)}"
        for name in figures.scored(rules, creature)
    )
    rows = paragraphs(_saves_and_skills(state, creature), width, "dim")
    return rows + packed((plain(score, "dim") for score in scores), width)


def _facts(state: Campaign, creature: Creature) -> list[str]:
    rules, stats, facts = state.rules, creature.stats, []
    if rules.mechanics.three_acs and stats.ac is not None:
        facts.append(f"Touch {armour.armour_class(state, creature, 'touch')}")
        facts.append(f"flat-footed {armour.armour_class(state, creature, flat_footed=True)}")
    if "cmd" in stats.figures or (rules.mechanics.three_acs and stats.classes):
        facts.append(f"CMD {armour.armour_class(state, creature, 'cmd')}")
    for skill in dict.fromkeys(rules.mechanics.noticed_by.values()):
        is_known = skill in stats.figures or skill in stats.skills
        if creature.pc and (is_known or (skill == "perception" and "wis" in stats.scores)):
            facts.append(f"Passive {skill.title()} {bonuses.passive(state, creature, skill)}")
    if dc := bonuses.spell_dc(rules, creature):
        facts.append(f"Spell DC {dc}")
    facts += [
        f"{key.upper()} {stats.figures[key]}"
        for key in ("sr", "cmb", "thac0")
        if key in stats.figures
    ]
    facts += [f"played by {creature.player}"] if creature.player else []
    return facts + (["retainer"] if creature.retainer else [])


def _saves_and_skills(state: Campaign, creature: Creature) -> list[str]:
    rules, stats = state.rules, creature.stats
    names = list(stats.saves)
    if stats.classes:
        names = [
            name for name in rules.game.saves or ABILITIES if name not in rules.mechanics.same_saves
        ]
    bases = {name: bonuses.save_basis(rules, creature, name) for name in names}
    saves = {
        name: basis.bonus if basis.target is None else basis.target for name, basis in bases.items()
    }
    known = (name for name in stats.skills if name in rules.mechanics.skills)
    skills = ", ".join(
        f"{name.title()} {bonuses.check_bonus(rules, creature, name):+}" for name in known
    )
    lines = stat_block.saves_line(saves, signed=not rules.mechanics.saves_are_targets), skills
    return [line for line in lines if line]


def _action_rows(state: Campaign, creature: Creature, shape: tuple[int, bool]) -> list[Line]:
    width, whole = shape
    rows: list[Line] = []
    reminders: list[Line] = []
    own = figures.variables(state.rules, creature)
    for written in repertoire.all_actions(state, creature):
        action = spelling_out.filled(written, own)
        feature = creature.feature(action.spends or action.name)
        spent = feature is not None and not feature.left
        label = (f"{action_label(action)} ", "dim" if spent else "strong")
        is_rolled = action.has_mechanics and action.kind != "trait"
        text = stat_block.entry_text(action, state.rules)
        if is_rolled and not whole:
            text = action_figures(action, brief=True)
        line = (label, ("spent, " if spent else "", "bad"), (text, "" if is_rolled else "dim"))
        (rows if is_rolled else reminders).extend(wrap(line, width))
        if whole and action.text and action.text != text:
            (rows if is_rolled else reminders).extend(
                paragraphs([f"  {action.text}"], width, "dim")
            )
    if monster := state.monsters.get(creature.monster):
        for heading, names in stat_block.spell_lists_of(monster, creature):
            rows += wrap(((f"{heading} ", "strong"), (names, "")), width)
    return rows + reminders


def _lair_actions(state: Campaign, lair: Creature, width: int, is_bare: bool) -> list[Line]:
    present = dict.fromkeys(other.monster for other in state.creatures.values() if other.monster)
    actions = [a for id in present for a in state.monsters[id].actions if a.kind == "lair"]
    if actions or not is_bare:
        return paragraphs((f"{a.name} {action_text(a)}" for a in actions), width)
    return paragraphs(
        [f'Its action is due. Keep them here with :set {lair.name} note="…"'], width, "dim"
    )
