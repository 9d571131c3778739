"""How a game makes its rolls, and its character classes. Each pack's files explain the keys."""

from typing import Literal

from tracker.model.action import Action
from tracker.notation.values import Ability, Back, Count, Modifier, Positive, Sides, Sum, Written


class Mechanics(Written, frozen=True):
    skills: dict[str, Ability] = {}
    noticed_by: dict[str, str] = {}  # A skill, and the passive score that it is set against.
    escapes: tuple[str, ...] = ()  # The skills and abilities that can break a hold.
    creature_types: tuple[str, ...] = ()  # Which `traits=` can give, besides the traits.
    checks_roll_under: bool = False
    passive_advantage: Count = 0
    initiative_counts_as: tuple[str, ...] = ()  # Further selectors, such as "check.dex".
    death_save_counts_as: tuple[str, ...] = ()
    reroll_initiative: bool = False  # For everyone, each round.
    ties_by_modifier: bool = False
    ties_strike_together: bool = False

    natural_saves: bool = False  # A 1 always fails, and a 20 always saves.
    saves_are_targets: bool = False
    same_saves: dict[str, str] = {}
    monster_class: str = ""  # Whose saves a creature has that lacks its own.
    level_zero_class: str = ""  # Whose saves and attack anyone of level 0 has.
    highest_concentration_dc: Count | None = None

    three_acs: bool = False
    not_against_touch: tuple[str, ...] = ()  # Types of bonus to AC.
    lost_with_dex: tuple[str, ...] = ()
    types_that_stack: tuple[str, ...] = ()
    scores_by_twos: bool = False  # Each whole 2 points of change move the modifier by 1.
    con_changes_hp: bool = False
    dead_at_zero: tuple[Ability, ...] = ()
    down_at_zero: tuple[Ability, ...] = ()
    scores_back_a_night: Count = 0
    rest_after_days: Count = 0  # Of travel, a day of rest is due.

    dex_adds_to_damage: bool = False  # Of a ranged attack.
    further_attacks_less: Count = 0  # Each further attack's bonus is so much lower.
    two_hands_add_half: bool = False  # Of Str, to damage.
    least_damage: Count = 0
    weak_hits_are_nonlethal: bool = False
    spells_ignore_reduction: bool = False
    bloodied_at_half: bool = False
    least_from_hit_die: Count = 0

    spell_dc: Sum | None = None  # `casting` is the modifier of the class's ability.
    spells_give_away: bool = False  # Even a harmless one ends what an attack would.
    one_slot_a_turn: bool = False  # A second brings a reminder.
    dc_adds_spell_level: bool = False
    spell_attack: Sum | None = None  # From `dc`. Without it, as with a weapon.
    spell_variables: dict[str, Sum] = {}  # For the formulas of its spells.
    attack_by_size: dict[str, Modifier] = {}  # For a monster's spells.
    multiclass_slots: str = ""  # The class whose table a mix of casters uses.
    casters_round_up: bool = False
    recharge_together: str = ""  # Actions with this word in their names share one recharge.
    form: Literal["own-hp", "temp-hp", "same-hp"] = "same-hp"
    form_spends: str = ""  # The ability that pays for a shape which its owner takes.
    form_hours: Sum = "1"  # How long that lasts. `count` is the class's level.
    form_brings: tuple[str, ...] = ()  # The effects of a shape that `form_spends` pays for.
    form_ended_by: tuple[str, ...] = ()
    wakes_with: tuple[str, ...] = ()  # Had until its turn by one who is brought round in a fight.
    actions: tuple[Action, ...] = ()  # That anyone can take, such as a trip.


class ClassFeature(Written, frozen=True):
    """If an effect has its name, a trait is had from that level, and a condition comes on use."""

    level: Positive = 1
    # A formula, where `count` is the class's level; or by level.
    uses: Sum | tuple[Count, ...] = "0"
    back: Back = "long"
    short_from: Count = 0  # From this level on, a short rest brings all of it back.
    short_gives: Count = 0  # Uses that a short rest brings back, if not all.
    action: Action | None = None


class CharacterClass(Written, frozen=True):
    """Each list is by level, from 1. Higher levels keep its last item."""

    hit_die: Sides
    most_hit_dice: Positive | None = None
    later_hp: Count = 0  # What a level gives once it brings no Hit Die.
    proficient_saves: tuple[str, ...] = ()
    saves: dict[str, tuple[Modifier, ...]] = {}  # Base bonuses, or the numbers to reach.
    attack: tuple[Modifier, ...] = ()
    xp: tuple[int, ...] = ()
    casts_with: Ability | None = None
    slots: tuple[tuple[Count, ...], ...] = ()
    bonus_slots: bool = False  # For a high casting score.
    casts_levels_late: Count = 0  # Its level as a caster is so much lower.
    slots_back: Back = "long"
    caster_share: Count = 0  # Among several classes, so many of its levels count as one.
    features: dict[str, ClassFeature] = {}
