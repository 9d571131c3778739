"""One fight, played to its end through the rules."""

from collections.abc import Callable

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.events.fights import ActionCued, LegendaryActionsLeft, MoraleRolled, OptionsLeft
from tracker.model.intents.base import Intent, Manner
from tracker.model.intents.fights import AnswerSaves, ApplyOutcome, BeginFight, CheckMorale, EndTurn
from tracker.model.intents.health import ClearEffects, RollDeathSave, UseFeature
from tracker.model.intents.roster import Remove
from tracker.model.pending import DeathSaveDue, MoraleDue, Outcome, SaveDue
from tracker.model.refusals import Refused
from tracker.rules import engine
from tracker.rules.creatures import held, repertoire
from tracker.rules.draft import TimedEvent
from tracker.rules.effects import features
from tracker.rules.engine import Stepped
from tracker.rules.health import dying
from tracker.rules.rolls.roller import Roller
from tracker.simulation import options
from tracker.simulation.options import Option
from tracker.simulation.tactics import Tactics

MOST_ROUNDS = 100
_STALEMATE = 10  # Rounds in which nobody's hit points reach a new low.
_NEXT, _APPLY, _PLAIN = EndTurn(), ApplyOutcome(), Manner()
Watcher = Callable[[Campaign, Stepped], None]


def is_up(creature: Creature) -> bool:
    health = creature.health
    if health.status != "up" and health.status != "disabled":
        return False
    return not health.nonlethal or health.nonlethal <= creature.hp


class Play:
    """A table, and the dice with which it goes on."""

    def __init__(
        self, state: Campaign, dice: Roller, tactics: Tactics, watcher: Watcher | None = None
    ) -> None:
        self.state, self.dice, self.tactics, self.watcher = state, dice, tactics, watcher
        self.whim = dice.side_stream(1)  # For choices, so that they move none of the dice.
        self.fallen: set[int] = set()
        self._cues: list[ActionCued | LegendaryActionsLeft] = []
        self._left: tuple[str, ...] = ()  # The parts of the last routine that had no attack roll.
        self._struck: list[int] = []  # Whom melee attacks have hit in this turn.
        self._sides_of: dict[int, Creature] | None = None
        self._sides: tuple[list[Creature], list[Creature]] = [], []

    def step(self, intent: Intent) -> list[TimedEvent]:
        """Nothing happens if the rules refuse it."""
        try:
            stepped = engine.step(self.state, intent, self.dice)
        except Refused:
            return []
        if self.watcher:
            self.watcher(self.state, stepped)
        self.state = stepped.state
        for _, event in stepped.events:
            if type(event) is ActionCued or type(event) is LegendaryActionsLeft:
                self._cues.append(event)
            elif type(event) is OptionsLeft:
                self._left = event.names
        return stepped.events

    def do(self, intent: Intent) -> bool:
        """With all that it leaves waiting."""
        done = bool(self.step(intent))
        if self.state.pending:
            self._settle()
        return done

    def _settle(self) -> None:
        tried = set()
        while untried := [item for item in self.state.pending if item.id not in tried]:
            item = untried[0]
            tried.add(item.id)
            if isinstance(item, Outcome):
                self._struck += [h.target for h in item.hits if h.roll and "melee" in h.roll.tags]
                self._resist(item)
                self.step(_APPLY)
            elif isinstance(item, SaveDue):
                self.step(AnswerSaves((item.id,), None if item.save else item.keeps))
            elif isinstance(item, DeathSaveDue) and item.owner:
                self.step(RollDeathSave((item.owner,)))
            elif isinstance(item, MoraleDue):
                self._check_morale()

    def _resist(self, outcome: Outcome) -> None:
        """Legendary Resistance is kept for what does more than hurt."""
        for hit in outcome.hits:
            is_held = hit.on_failure and not hit.saved
            if is_held and features.resistances_left(self.state.creatures[hit.target]):
                self.step(UseFeature(hit.target, features.LEGENDARY_RESISTANCE))

    def _check_morale(self) -> None:
        for _, event in self.step(CheckMorale()):
            if isinstance(event, MoraleRolled):
                fleeing = tuple(foe.id for foe in self.sides[1] if event.breaks(foe.kind))
                if fleeing:
                    self.step(Remove(fleeing))

    @property
    def sides(self) -> tuple[list[Creature], list[Creature]]:
        """Those who are up, of the party's side and of the foes."""
        creatures = self.state.creatures
        if creatures is not self._sides_of:
            self._sides_of, self._sides = creatures, ([], [])
            for creature in creatures.values():
                if creature.benched or creature.lair:
                    continue
                if is_up(creature):
                    self._sides[creature.side == "foe"].append(creature)
                else:
                    self.fallen.add(creature.id)
        return self._sides

    def fight(self) -> int:
        """Gives the rounds that it took. Whoever is up now is taken not to have acted yet."""
        if not self.state.combat:
            self.do(BeginFight())
        elif self.state.first_pending(Outcome):
            self._settle()
            self.do(_NEXT)
        self._settle()
        first = round = last_change = self.state.combat.round if self.state.combat else 1
        lowest = self._total_hp()
        while (combat := self.state.combat) and combat.active and self._goes_on():
            if combat.round != round:
                round = combat.round
                if (total := self._total_hp()) < lowest:
                    lowest, last_change = total, round
                if round - last_change >= _STALEMATE or round - first >= MOST_ROUNDS:
                    break
            if self._cues:
                self._answer_cues()
            self._take_turn(combat.active)
            if self._cues:
                self._answer_cues()
            if not self._goes_on() or not self.do(_NEXT):
                break
        return round - first + 1

    def _goes_on(self) -> bool:
        """Those who were felled by a side that tied with theirs have still to strike."""
        friends, foes = self.sides
        combat = self.state.combat
        if (friends and foes) or not (combat and (friends or foes)):
            return bool(friends and foes)
        return any(id not in combat.ticked or id == combat.active for id in combat.striking_back)

    def _total_hp(self) -> int:
        """Less any drained scores, which can end a fight too."""
        total = 0
        for creature in (*self.sides[0], *self.sides[1]):
            total += creature.hp
            for effect in creature.effects:
                total -= sum(effect.losses.values())
        return total

    def _able(self, id: int) -> Creature | None:
        creature, combat = self.state.creatures.get(id), self.state.combat
        if not creature or not (is_up(creature) or (combat and id in combat.striking_back)):
            return None
        is_held = creature.effects and held.incapacity(self.state.rules, creature)
        return None if is_held else creature

    def _take_turn(self, id: int) -> None:
        actor, kit = self._able(id), self.tactics.kit
        if not actor:
            return
        if actor.effects and any(map(actor.effect, kit.stands_from)):
            self.do(ClearEffects((id,), kit.stands_from))
        fighter = self.tactics.fighter(self.state, actor)
        cure = self.cure(actor, in_a_fight=True) if fighter.cures else None
        spent, has_cast = {cure.part} if cure else set(), bool(cure and cure.slot)
        for name in kit.openers.get(id, ()):
            self._open_with(id, name, spent)
        self._struck = []
        for part in ("free", "action", options.AFTER_A_HIT, "bonus"):
            if (part in fighter.parts or actor.effects) and part not in spent:
                taken = self._act(id, part, has_cast, can_be_quick="bonus" not in spent)
                has_cast = has_cast or bool(taken and taken.slot)
                if taken and taken.is_quick:
                    spent.add("bonus")

    def _open_with(self, id: int, name: str, spent: set[str]) -> None:
        """One that is an action takes its part of the turn."""
        actor = self.state.creatures[id]
        action = repertoire.by_name(self.state, actor).get(name)
        part = action.kind if action else ""
        if not actor.effect(name) and part not in spent and self.do(UseFeature(id, name)) and part:
            spent.add(part)

    def _enemies(self, actor: Creature) -> list[Creature]:
        enemies = self.sides[actor.side != "foe"]
        ranked = self.tactics.in_order(self.state, actor, enemies, self.whim)
        if actor.side == "foe" and self.tactics.assumptions.finishes:
            return [*(c for c in self.state.party if c.down), *ranked]
        return ranked

    def _act(
        self,
        id: int,
        part: str,
        has_cast: bool = False,
        most_cost: int = 1,
        can_be_quick: bool = True,
    ) -> Option | None:
        actor, tactics = self._able(id), self.tactics
        if not actor:
            return None
        candidates = tactics.options_for(tactics.fighter(self.state, actor), actor, part)
        if part == "legendary":
            candidates = [option for option in candidates if option.source.cost <= most_cost]
        if not can_be_quick:
            candidates = [option for option in candidates if not option.is_quick]
        taken = self._take_best(actor, candidates, has_cast) if candidates else None
        left, self._left = self._left, ()
        for name in left:
            self._finish_routine(id, name)
        return taken

    def _take_best(
        self, actor: Creature, candidates: list[Option], has_cast: bool
    ) -> Option | None:
        has_ally, enemies = len(self.sides[actor.side == "foe"]) > 1, self._enemies(actor)
        if candidates and candidates[0].part == options.AFTER_A_HIT:
            enemies = [enemy for enemy in enemies if enemy.id in self._struck]
        choice = self.tactics.best(self.state, actor, candidates, enemies, has_ally, has_cast)
        return choice.option if choice and self.do(choice.intent) else None

    def _finish_routine(self, id: int, name: str) -> None:
        if actor := self._able(id):
            own = self.tactics.fighter(self.state, actor).parts.get("action", ())
            self._take_best(actor, [o for o in own if o.name == name], has_cast=False)

    def cure(self, healer: Creature, in_a_fight: bool, below: float = 0) -> Option | None:
        """Pick up one of the fallen, or heal one whose hit points are under this share."""
        state, tactics = self.state, self.tactics
        hurt = [
            other
            for other in state.creatures.values()
            if other.foe == healer.foe
            and other.takes_turns
            and (not is_up(other) or other.hp < below * other.max_hp)
        ]
        for option in tactics.fighter(state, healer).cures:
            if options.is_for_self(option):
                patients = [healer] if 2 * healer.hp < healer.max_hp else []
            else:
                patients = sorted(hurt, key=lambda other: other.hp / max(1, other.max_hp))
            level = tactics.level_for(healer, option, has_cast=False) if patients else None
            if level is None or (in_a_fight and option.part not in ("action", "bonus")):
                continue
            ids = tuple(other.id for other in patients[: tactics.caught(option, len(patients))])
            if option.action.for_allies:  # It costs no more to reach them all.
                ids = ()
            if self.do(option.intent(healer.id, ids, _PLAIN, level)):
                return option
        return None

    def _answer_cues(self) -> None:
        while self._cues:
            cue = self._cues.pop(0)
            if isinstance(cue, LegendaryActionsLeft):
                if all(self.sides):
                    self._act(cue.creature.id, "legendary", most_cost=cue.left)
            elif (bearer := self.state.creatures.get(cue.creature.id)) and cue.action.harms:
                self._let_loose(bearer, cue)

    def _let_loose(self, bearer: Creature, cue: ActionCued) -> None:
        """An aura reaches whoever's turn it is as often as an area of its size would catch them."""
        option, enemies = options.granted(bearer, cue.action), self._enemies(bearer)
        caught = self.tactics.caught(option, len(enemies))
        if cue.at:
            is_near = enemies and self.whim.chance(len(enemies), "") <= caught
            targets = [other for other in enemies if other.id == cue.at.id] if is_near else []
        else:
            targets = enemies[:caught]
        if targets:
            self.do(option.intent(bearer.id, tuple(other.id for other in targets), _PLAIN))

    def leave_the_dying(self) -> None:
        """With nobody left to help, each of the fallen rolls on until it is settled."""
        for member in self.state.party:
            for _ in range(MOST_ROUNDS):
                creature = self.state.creatures[member.id]
                if not dying.has_a_roll(self.state, creature):
                    break
                self.step(RollDeathSave((member.id,)))
