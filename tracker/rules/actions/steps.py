"""Carrying out the steps of an action or a trigger."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.definition import Step, every_step
from tracker.model.effect import CONCENTRATING, DRAINED, Duration, Effect, Origin
from tracker.model.events.base import Changed
from tracker.model.events.health import HealedByEffect, StepSaid, StepTested
from tracker.model.monster import Monster
from tracker.model.pending import Hit
from tracker.model.refusals import Cannot, Refused
from tracker.notation import comparisons, dice
from tracker.notation.damage import Damage
from tracker.notation.dice import Roll
from tracker.notation.patterns import pattern
from tracker.notation.saves import Save
from tracker.notation.values import SIZES, STEP_VARIABLES
from tracker.rules.actions import countering, saving
from tracker.rules.creatures import bonuses, figures, held, modifiers, pools
from tracker.rules.draft import Draft
from tracker.rules.effects import ending, features, giving, immunity, lifting, restoring
from tracker.rules.health import characters, damage, healing
from tracker.rules.rests import benefits

_WHAT_IT_IS = pattern(r"(?:(?:size|(?:is|immune)_[a-z_]+) ?\+? ?)+[<>=!]+ ?[0-9]+")

_SIZE_NUMBERS = {size: n for n, size in enumerate(SIZES, 1)} | {
    "fine": 0,
    "diminutive": 0,
    "colossal": 7,
}


class Scene(Struct):
    """Whom some steps are about, and what they know."""

    name: str  # Of the action or the effect.
    subject: int
    other: int | None = None
    variables: dict[str, int] = {}  # Steps add to these.
    tags: set[str] = set()
    secret: bool = False
    qualities: tuple[str, ...] = ()  # Of the hit that they follow.
    origin: Origin | None = None


def run(draft: Draft, steps: Iterable[Step], scene: Scene) -> None:
    """One that these steps have killed takes no more of them."""
    alive = {creature.id for creature in draft.present(filter(None, (scene.subject, scene.other)))}
    for step in steps:
        id = scene.subject if step.to == "subject" else scene.other
        if id is not None and id in draft.creatures and not (draft[id].dead and id in alive):
            _Doing(draft, step, scene, id).run()


class _Doing:
    def __init__(self, draft: Draft, step: Step, scene: Scene, id: int) -> None:
        self.draft, self.step, self.scene, self.id = draft, step, scene, id
        self.other = scene.other if id == scene.subject else scene.subject

    @property
    def creature(self) -> Creature:
        return self.draft[self.id]

    def roll(self, formula: str) -> Roll:
        names = dice.names(dice.parse(formula))
        known = {name: value for name in names if (value := self._variable(name)) is not None}
        return self.draft.roller.roll(formula, known)

    def _variable(self, name: str) -> int | None:
        draft, rules, creature = self.draft, self.draft.rules, self.creature
        own, words = figures.variables(rules, creature), name.replace("_", " ")
        if name in self.scene.variables or name in own:
            return self.scene.variables[name] if name in self.scene.variables else own[name]
        if name == "is_ally":
            return int(draft.creatures.get(self.other or 0, creature).foe == creature.foe)
        if name.startswith("is_"):
            return int(modifiers.is_a(rules, creature, words.removeprefix("is ")))
        if name.startswith("immune_"):
            return int(immunity.is_immune(rules, creature, words.removeprefix("immune ")))
        if name == "trait_damage":
            return self._trait_damage()
        if name == "size":
            return _size_of(draft.monsters.get(creature.monster))
        if name == "xp":
            return monster.xp if (monster := draft.monsters.get(creature.monster)) else 0
        if name == "spell_level":
            return countering.level_of_waiting(draft)
        if name == "other_level":
            other = draft.creatures.get(self.other or 0)
            return other.stats.level if other else 0
        if name == "other_cmb":
            other = draft.creatures.get(self.other or 0)
            return bonuses.manoeuvre_bonus(rules, other) if other else 0
        if effect := creature.effect(words):
            return effect.count
        # A counter that it lacks, or damage of a type that the hit did not deal.
        is_counter = words in rules.effects and rules.effects[words].counter
        return 0 if is_counter or name in STEP_VARIABLES or name.endswith("_damage") else None

    def _trait_damage(self) -> int:
        """Rolled from the stat block's own dice for the trait that these steps belong to."""
        draft = self.draft
        monster = draft.monsters.get(draft[self.scene.subject].monster)
        traits = (
            (a for a in monster.actions if held.trait_name(draft.rules, a.name) == self.scene.name)
            if monster
            else ()
        )
        return sum(draft.roll(part.dice).total for trait in traits for part in trait.damage[:1])

    def amount(self, formula: str) -> int:
        return max(0, self.roll(formula).total) if formula else 0

    def limit(self, formula: str) -> int | None:
        return self.amount(formula) if formula else None

    def run(self) -> None:
        draft, step, scene = self.draft, self.step, self.scene
        was_dead = self.creature.dead
        if step.use:
            feature = self.creature.feature(step.use)
            if not feature or not feature.left:
                return
            features.spend(draft, self.id, feature)
        if step.regain and (low := self.creature.feature(step.regain)) and low.left < low.max:
            features.spend(draft, self.id, low, -self.amount(step.uses or str(low.max)))
        for name, formula in step.let.items():
            scene.variables[name] = self.roll(formula).total
        if step.say:
            dc = 0 if step.save else self.amount(step.dc)
            draft.emit(StepSaid(self.creature, scene.name, step.say, dc))
        if step.stay_at:
            scene.variables["stay_at"] = self.amount(step.stay_at)
        self._change_health()
        if step.rest and step.rest in draft.rules.rests.kinds and not self.creature.dead:
            benefits.grant(draft, step.rest, (self.id,), ())
        if step.deflect:
            countering.deflect(draft, self.id, self.amount(step.deflect))
        if step.restore:
            restoring.restore(draft, self.id, step.restore, self.limit(step.restore.points))
        if step.lift:
            lifting.lift(draft, self.id, step.lift, self.limit(step.lift.up_to))
        if step.end:
            name, rules = step.end.casefold(), draft.rules
            ending.end(
                draft,
                [self.creature],
                lambda e: name in (e.name.casefold(), held.defined_as(rules, e.name)),
            )
        if step.counter:
            countering.counter(draft, keeps_slot=step.counter != "spell")
        if (step.give or step.drain or step.lose) and not self.creature.dead:
            self._give()
        if step.status and not self.creature.dead:
            after = self.creature.with_status(step.status)
            if after.dead and after.hp > 0:
                after = after.with_pools(pools.at(draft.rules, after, 0))
            draft.update_with(after, Changed)
        if step.one_of:
            rows = [row for row in step.one_of for _ in range(row.weight)]
            run(draft, [rows[draft.roller.face(len(rows)) - 1]], scene)
        if (step.test or step.save) and self.creature.dead == was_dead:
            run(draft, step.passed if self.passes() else step.failed, scene)

    def _change_health(self) -> None:
        draft, step, id = self.draft, self.step, self.id
        if amount := self.amount(step.damage):
            source = Effect(self.scene.name, secret=self.scene.secret)
            qualities = ("magic", "spell") if "spell" in self.scene.tags else self.scene.qualities
            damage.hurt(draft, Hit(id, ((amount, step.type),), qualities), source)
        if step.revive and self.creature.dead:
            # Whatever hit points it died with, it starts from none.
            body = self.creature.with_pools(pools.at(draft.rules, self.creature, 0))
            healing.cure(draft, body, self.roll(step.revive))
        if step.heal and not self.creature.dead:
            roll = self.roll(step.heal)
            if "spell" in self.scene.tags:
                healing.cure(draft, self.creature, roll)
            else:
                after = healing.healed(draft.rules, self.creature, roll.total)
                draft.update_with(after, HealedByEffect, roll)
        if step.temp:
            amount = self.amount(step.temp)
            healing.offer_temporary(draft, self.creature, Roll(str(amount), amount), step.part_of)
        if step.lose_levels and not self.creature.dead:
            characters.lose_levels(draft, self.id, step.lose_levels, step.leaves_xp == "halfway")

    def _give(self) -> None:
        step = self.step
        parties = self.draft.present([self.id, self.other or 0])
        if step.part_of and not any(party.effect(step.part_of) for party in parties):
            return
        by = self.scene.other if step.concentration else None
        if step.concentration and not any(
            giver.effect(CONCENTRATING) for giver in self.draft.present([by or 0])
        ):
            return
        turn_of = self.id if step.whose == "subject" else self.other
        until = "save" if step.save_ends else step.until
        duration = Duration(
            until=until, who=turn_of if until in ("start", "end") else None, save=step.save_ends
        )
        losses = {ability: self.amount(formula) for ability, formula in step.lose.items()}
        effect = Effect(
            step.give or DRAINED,
            duration,
            by=by,
            source=None if self.other == self.id or (step.outlasts and step.escape) else self.other,
            definition=step.effect,
            escape=self.amount(str(step.escape)),
            fragile=step.ends_on_damage,
            ends_on_attack=step.ends_on_attack,
            is_spell="spell" in self.scene.tags,
            origin=None if step.outlasts else self.scene.origin,
            part_of=step.part_of,
            secret=self.scene.secret,
            damage=Damage(step.each_round, step.type) if step.each_round else None,
            drain=self.amount(step.drain),
            losses={ability: lost for ability, lost in losses.items() if lost},
        )
        if step.to == "other" and ending.is_a_hold(self.draft.rules, effect):
            effect = replace(effect, is_grip=True)
        if step.give or effect.drain or effect.losses:
            count = self.roll(step.count).total if step.count else None
            giving.inflict(
                self.draft, self.id, effect, giving.length_of(self.draft, step.lasts), count
            )

    def passes(self) -> bool:
        draft, step, scene = self.draft, self.step, self.scene
        if step.save:
            against = {later.give or later.type for later in every_step(step.failed)}
            save = Save(step.save, self.amount(step.dc))
            source = draft.creatures.get(self.other or 0)
            if not (save.dc or draft.rules.mechanics.saves_are_targets):
                raise Refused(Cannot(source or self.creature, "no spell dc"))
            result = saving.roll(
                draft, self.creature, save, against=scene.tags | against, source=source
            )
            scene.variables.update(natural=result.face, total=result.total)
            return result.saved
        left, sign, right = comparisons.read(step.test)
        first, second = self.roll(left), self.roll(right)
        passed = comparisons.holds(first.total, sign, second.total)
        if faces := first.faces + second.faces:
            scene.variables.update(natural=faces[0], total=first.total)
            draft.emit(StepTested(self.creature, scene.name, first, sign, second, passed))
        return passed


def _size_of(monster: Monster | None) -> int:
    size = monster.size.lower() if monster else ""
    return _SIZE_NUMBERS.get(size, _SIZE_NUMBERS["medium"])


def prepared(draft: Draft, steps: Iterable[Step], scene: Scene, is_first: bool) -> tuple[Step, ...]:
    """For an outcome, which shows what will land: lengths and losses rolled, and tests settled.

    Only a test that nothing can change meanwhile is: one of size or type, or with `is_first` any
    that has no dice and comes before the first deed.
    """
    found: list[Step] = []
    for step in steps:
        doing = _Doing(draft, step, scene, scene.subject)
        asks = Step(let=step.let, test=step.test, passed=step.passed, failed=step.failed)
        is_settled = is_first and step.to == "subject" and not any(map(_is_a_deed, found))
        if is_settled and step.let and not step.use:
            for name, formula in step.let.items():
                scene.variables[name] = doing.roll(formula).total
            step = replace(step, let={name: str(scene.variables[name]) for name in step.let})
            asks = replace(asks, let=step.let)
        is_fixed = not step.let and _cannot_change(step)
        if step.test and step == asks and (is_fixed or (is_settled and not _has_dice(step.test))):
            found += [Step(let=step.let)] if step.let else []
            branch = step.passed if doing.passes() else step.failed
            found += prepared(draft, branch, scene, is_settled)
        else:
            if is_settled and step.damage and not dice.is_rolled(step.damage):
                step = replace(step, damage=str(min(doing.amount(step.damage), dice.MAX_NUMBER)))
            if step.lose:
                thrown = {name: _thrown(doing, lost) for name, lost in step.lose.items()}
                step = replace(step, lose=thrown)
            found.append(replace(step, lasts=giving.with_dice_rolled(draft, step.lasts)))
    return tuple(found)


def _cannot_change(step: Step) -> bool:
    """Not so if it tests for what it gives, which an earlier hit of the same outcome may bring."""
    if not _WHAT_IT_IS.fullmatch(step.test):
        return False
    given = (later.give.replace(" ", "_") for later in every_step([step]) if later.give)
    return not any(f"is_{name}" in step.test for name in given)


def _thrown(doing: _Doing, formula: str) -> str:
    """Plain dice are thrown now. What has variables must wait until they are known."""
    return formula if dice.names(dice.parse(formula)) else str(doing.amount(formula))


def _is_a_deed(step: Step) -> bool:
    return step != Step(let=step.let, say=step.say)


def _has_dice(test: str) -> bool:
    return any(map(dice.is_rolled, comparisons.read(test)[::2]))
