"""Which creatures the next action is for."""

from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature, blank_creature
from tracker.model.intents.base import Ids
from tracker.session.session import is_still_there


def tagged(state: Campaign, tag: str) -> Creature:
    for creature in state.creatures.values():
        if creature.tag == tag:
            return creature
    raise TrackerError(f"Nobody has the tag {tag}.")


def is_tag(key: str) -> bool:
    return len(key) == 1 and "A" <= key <= "Z"


def ids_of(state: Campaign, creatures: list[Creature]) -> Ids:
    """Their ids, once it is sure that each still stands for the same creature."""
    for creature in creatures:
        if not is_still_there(state, creature):
            verb = "has left" if creature.id else "is not on"
            raise TrackerError(f"{creature.name} {verb} the table.")
    return tuple(creature.id for creature in creatures)


class Selection:
    def __init__(self) -> None:
        self.chosen: int | None = None  # None keeps it on the first row, whoever is there.
        self.marks: tuple[int, ...] = ()
        self.missing_target = ""  # So the next action fails, and hits nobody else.
        self.tagging = False  # The last key was a tag.
        self.follows_a_tag = False  # The key before this one was a tag.
        self.turn_leads = True  # The turn has moved since the selection did.

    def current(self, state: Campaign) -> Creature | None:
        first = state.order[0] if state.order else 0
        return state.creatures.get(self.chosen or first)

    def row(self, state: Campaign) -> int:
        return state.order.index(self.chosen) if self.chosen in state.creatures else 0

    def targets(self, state: Campaign) -> list[Creature]:
        current = self.current(state)
        if not current:
            raise TrackerError("Nobody is on the table yet.")
        if self.missing_target:
            return [blank_creature(self.missing_target)]
        return [state.creatures[id] for id in self.marks] or [current]

    def move(self, state: Campaign, step: int) -> None:
        if state.order:
            self.chosen = state.order[max(0, min(len(state.order) - 1, self.row(state) + step))]

    def toggle(self, id: int) -> None:
        marks = self.marks
        self.marks = tuple(mark for mark in marks if mark != id) if id in marks else (*marks, id)

    def tag(self, state: Campaign, tag: str, in_a_row: bool) -> None:
        self.tagging, self.turn_leads = in_a_row, False
        if in_a_row and self.missing_target:
            raise TrackerError(
                f"{self.missing_target} is not on the table. Press Esc and begin again."
            )
        self.missing_target = f"Tag {tag}"
        id = tagged(state, tag).id
        self.missing_target = ""
        if not in_a_row:
            self.marks = ()
        elif self.marks or id != self.chosen:
            self.marks = self.marks or (self.chosen or id,)
            self.toggle(id)
        self.chosen, self.tagging = id, True

    def follow(self, before: Campaign, state: Campaign, expected: bool) -> None:
        """Off anyone who has left the table, to the nearest row."""
        held = before.present(self.marks) or list(filter(None, [self.current(before)]))
        gone = [creature for creature in held if not is_still_there(state, creature)]
        if gone and not expected:
            self.missing_target = gone[0].name
        self.marks = tuple(id for id in self.marks if id in state.creatures)
        if self.chosen and self.chosen not in state.creatures:
            row = min(self.row(before), len(state.order) - 1)
            self.chosen = state.order[row] if state.order else None


class RoomView:
    """The room has the panes' place, except while the GM is looking at a creature."""

    def __init__(self) -> None:
        self.gives_way = False
        self.top = 0
        self.height = 1

    def scroll(self, pages: int) -> None:
        if not self.gives_way:
            self.top = max(0, self.top + pages * max(1, self.height - 3))
        self.gives_way = False
