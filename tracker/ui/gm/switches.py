"""What could apply to an action and only the GM can know of, each on a key."""

from tracker.commands.words import quote
from tracker.model.creature import Creature
from tracker.model.intents.base import GROUP, WILLING
from tracker.rules.creatures import modifiers
from tracker.ui.gm.moves import Move
from tracker.ui.gm.typed_roll import rolls_to_hit
from tracker.ui.toolkit.lines import Line, packed, paragraphs

SWITCHES = "!@#$%^&*(),.;[]"  # Letters choose an action, and digits too.


def _situations(move: Move, aimed: list[Creature]) -> list[str]:
    state, action = move.state, move.action
    names = [name.lower() for name in action.choices]
    if action.to_hit is not None or action.routine:
        names += modifiers.could_apply(state, move.actor, ("attack", "damage"))
        for target in aimed[:1]:
            names += modifiers.could_apply(state, target, ("attacks-against", "ac"))
        names.append("near" if action.ranged else "far")
    elif action.save:
        for target in aimed[:4]:
            names += modifiers.could_apply(state, target, ("save", f"save.{action.save.ability}"))
    return names


class Switches:
    """`kept` holds those that stay on for the fight, and `flipped` those changed for this once."""

    def __init__(
        self,
        move: Move,
        aimed: list[Creature],
        targets: list[Creature],
        kept: set[str],
        flipped: set[str],
    ) -> None:
        action, self._kept, self._flipped = move.action, kept, flipped
        self._usual = action.against_one if len(targets) == 1 else ()  # These start on.
        has_an_ally = any(target.foe == move.actor.foe for target in targets)
        may_fail = has_an_ally and action.save and not (action.damage or rolls_to_hit(action))
        self._this_once = [*self._usual, *([WILLING] if may_fail else [])]
        names = dict.fromkeys([*self._this_once, *_situations(move, aimed)])
        self._by_key = dict(zip(SWITCHES, names, strict=False))

    def _is_on(self, name: str) -> bool:
        if name in self._this_once:
            return (name in self._usual) != (name in self._flipped)
        return name in self._kept

    def flip(self, key: str) -> None:
        if name := self._by_key.get(key):
            changed = self._flipped if name in self._this_once else self._kept
            changed ^= {name}

    def words(self) -> list[str]:
        """As they are typed."""
        on = [name for name in self._by_key.values() if self._is_on(name)]
        on += [] if set(self._usual) <= set(on) else [GROUP]
        distance = [name for name in on if name in ("near", "far")]
        named = ",".join(quote(name) for name in on if name not in (*distance, *self._usual))
        return [*distance, named and f"with={named}"]

    def rows(self, width: int) -> list[Line]:
        keys = (
            ((f" {key} ", "key"), (f"{name} on", "good") if self._is_on(name) else (name, "dim"))
            for key, name in self._by_key.items()
        )
        advice = [
            f"An ally who is willing fails the save: press {key}"
            for key, name in self._by_key.items()
            if name == WILLING and not self._is_on(name)
        ]
        return [*packed(keys, width), *paragraphs(advice, width, "warn")]
