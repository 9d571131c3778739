"""When the foes' morale is due, and rolling it; and the loyalty of those who follow the party."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.events.fights import FellDue, MoraleRolled
from tracker.model.events.time import LoyaltyRolled
from tracker.model.intents.fights import CheckMorale
from tracker.model.intents.time import CheckLoyalty
from tracker.model.pending import MoraleDue
from tracker.model.refusals import NotNow, Refused
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.rules.creatures import figures, held, modifiers
from tracker.rules.draft import Draft, handles


def standing_foes(state: State) -> list[Creature]:
    return [foe for foe in state.in_order if foe.foe and not foe.down and not foe.benched]


def beaten(creatures: Iterable[Creature]) -> list[Creature]:
    """The foes that are down, less those, such as captives, whose XP has been given already."""
    return [foe for foe in creatures if foe.foe and foe.down and not foe.tallied]


def score_of(rules: RuleSet, creature: Creature, bonus: int = 0) -> int:
    """Nothing moves the best and the worst scores."""
    own = creature.stats.morale or rules.game.usual_morale
    lowest, highest = dice.bounds(rules.game.morale or "2d6")
    if not lowest < own < highest:
        return own
    return figures.modified(rules, own + bonus, modifiers.to_figure(rules, creature, "morale"))


def _is_out_of_it(state: State, foe: Creature) -> bool:
    return bool(foe.effects) and any(each.definition.beaten for each in held.of(state.rules, foe))


def call_if_due(draft: Draft) -> None:
    """Call for the check at the foes' first death, and again when half are down."""
    combat = draft.combat
    if not combat or not draft.rules.game.morale or combat.morale_checks >= 2:
        return
    standing = standing_foes(draft)
    able = [foe for foe in standing if not _is_out_of_it(draft, foe)]
    dead = len(beaten(draft.creatures.values())) + len(combat.fallen)
    reached = 2 if dead + len(standing) - len(able) >= len(able) else min(dead, 1)
    highest = dice.bounds(draft.rules.game.morale)[1]
    can_break = any(score_of(draft.rules, foe) < highest for foe in able)
    if can_break and reached > combat.morale_checks:
        draft.combat = replace(combat, morale_checks=reached)
        draft.emit(FellDue(draft.add_pending(MoraleDue(half_down=reached == 2))))


@handles
def check(draft: Draft, intent: CheckMorale) -> None:
    game = draft.rules.game
    checking = draft.each(intent.who) or standing_foes(draft)
    scores: dict[str, int] = {}
    for one in checking:
        score = score_of(draft.rules, one, intent.bonus)
        scores[one.kind if scores.get(one.kind, score) == score else one.name] = score
    if not scores:
        raise Refused(NotNow("no foes standing"))
    formula = game.morale or "2d6"
    draft.emit(MoraleRolled(draft.roll(formula), scores, dice.bounds(formula)[0]))
    if any(one.foe for one in checking):
        draft.drop_pending(lambda item: isinstance(item, MoraleDue))


@handles
def check_loyalty(draft: Draft, intent: CheckLoyalty) -> None:
    """Each rolls alone. The best and the worst scores are sure, whatever the circumstances."""
    game = draft.rules.game
    formula = game.morale or "2d6"
    lowest, highest = dice.bounds(formula)
    for follower in draft.each(intent.who):
        own = score_of(draft.rules, follower)
        score = own + intent.bonus if lowest < own < highest else own
        roll = draft.roll(formula)
        draft.emit(LoyaltyRolled(follower, roll, score, own > lowest and roll.total <= score))
