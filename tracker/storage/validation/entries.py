"""Refusing monsters and spells that would go wrong in play."""

from tracker.errors import TrackerError
from tracker.model.action import OR, Action, Spell
from tracker.model.monster import Monster
from tracker.model.ruleset import RuleSet
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, quoted, valid_name
from tracker.rules.actions import spelling_out
from tracker.rules.creatures import spells
from tracker.storage.validation.effects import Checker
from tracker.storage.validation.formulas import Faults

_HIGHEST = 20  # Caster level, for which a spell's formulas are tried.


class EntryChecker:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.checker = Checker(rules)

    def monster(self, monster: Monster) -> Faults:
        yield from self.checker.plain_dice(monster.hit_dice or "1", "hit-dice")
        names = [action.name for action in monster.actions]
        for number, action in enumerate(monster.actions, 1):
            key = f"actions[{number}]"
            yield from self._action(action, key, {}, "dc" in monster.figures)
            for name in (name for entry in action.routine for name in entry.split(OR)):
                if name not in names:
                    hint = did_you_mean(name, names)
                    yield f"{key}: its routine names {quoted(name)}, which is no action.{hint}"
        try:
            spells.known_by(monster)
        except TrackerError as error:
            yield f"casting: {error}"

    def spell(self, spell: Spell) -> Faults:
        for level in (1, _HIGHEST):
            figures = {"level": level, "caster_level": level, "casting": 3, "dc": 15}
            variables = spells.with_game_variables(self.rules, figures)
            variables["slot"] = spell.level if level == 1 else max(spell.level, 9)
            faults = self._action(spelling_out.as_action(spell), "", variables, True)
            yield from (fault.removeprefix(".").removeprefix(": ") for fault in faults)

    def _action(self, action: Action, key: str, more: dict[str, int], has_dc: bool) -> Faults:
        variables = self.checker.figures | more
        try:
            valid_name(action.name)
            if unknown := set(spelling_out.variables_in(action) or ()) - variables.keys():
                allowed = listed(more or variables, "or", most=12)
                yield f"{key}: a formula in braces has {quoted(min(unknown))}. Try {allowed}."
                return
            dc = 0 if self.rules.mechanics.saves_are_targets else more.get("dc", 0)
            action = spelling_out.filled(action, variables, dc)
        except TrackerError as error:
            yield f"{key}: {error}"
            return
        for part, where in ((action, key), (action.later, f"{key}.later")):
            if part:
                yield from self.checker.action(part, where)
                yield from self._lacks(part, where, has_dc, is_spell=bool(more))

    def _lacks(self, action: Action, key: str, has_dc: bool, is_spell: bool) -> Faults:
        needs_dc = not (has_dc or self.rules.mechanics.saves_are_targets)
        if action.save and not action.save.dc and needs_dc:
            yield f'{key}.save needs its DC, as in "DC 13 dex half".'
        if action.attack and not is_spell:
            yield f"{key}.attack is for spells. Give to-hit, and ranged if it is."
        if (action.repeats or action.later) and not (action.lasts or action.concentration):
            yield f'{key} goes on after it is taken, so it must have lasts, such as "1m".'
        if (action.on_failure or action.on_success) and not (
            action.save or any(part.save for part in action.damage)
        ):
            yield f"{key} has on-failure or on-success, so it must have save."
