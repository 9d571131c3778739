"""Walking the party for the scores that the players call out."""

from tracker.rules.creature import Creature
from tracker.rules.errors import TrackerError
from tracker.ui.gm import GmDesk
from tracker.ui.modes.prompt import Prompt


def walk(desk: GmDesk) -> Prompt | None:
    if not desk.state.combat:
        if not any(one.foe for one in desk.state.table):
            raise TrackerError("There is nobody to fight yet. Add monsters first.")
        desk.run("fight")
    party = sorted(desk.state.party, key=lambda one: one.id)
    return _ask(desk, party[:1] if desk.state.rules.game.by_side else party)


def _ask(desk: GmDesk, waiting: list[Creature]) -> Prompt | None:
    present = desk.state.present(tuple(one.id for one in waiting))
    return _Score(desk, present) if present else None


class _Score(Prompt):
    desk: GmDesk

    def __init__(self, desk: GmDesk, waiting: list[Creature]) -> None:
        one, *self.others = waiting
        who = "the party" if desk.state.rules.game.by_side else one.name
        example = f"Enter keeps the tracker's roll, {one.initiative}."

        def build(text: str) -> str:
            return text and f"init {desk.named([one])} {text}"

        super().__init__(desk, f"initiative for {who}", build, example=example)

    def finished(self) -> None:
        self.desk.mode = _ask(self.desk, self.others)
