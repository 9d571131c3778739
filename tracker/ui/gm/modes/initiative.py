"""Walking the party for the scores that the players call out."""

from tracker.commands.requests import Request
from tracker.errors import TrackerError
from tracker.model.creature import Creature
from tracker.model.intents.fights import BeginFight
from tracker.ui.gm.controller import GmController
from tracker.ui.toolkit.prompt import Prompt


def walk(gm: GmController) -> Prompt | None:
    if not gm.state.combat:
        if not any(creature.foe for creature in gm.state.in_order):
            raise TrackerError("There is nobody to fight yet. Add monsters first.")
        gm.run(Request(BeginFight(), "fight"))
    party = sorted(gm.state.party, key=lambda member: member.id)
    return _ask(gm, party[:1] if gm.state.rules.game.by_side else party)


def _ask(gm: GmController, waiting: list[Creature]) -> Prompt | None:
    present = gm.state.present(member.id for member in waiting)
    return _ScorePrompt(gm, present) if present else None


class _ScorePrompt(Prompt):
    def __init__(self, gm: GmController, waiting: list[Creature]) -> None:
        self.gm = gm
        member, *self.others = waiting
        who = "the party" if gm.state.rules.game.by_side else member.name
        example = f"Enter keeps the tracker's roll, {member.initiative.score}."

        def build(text: str) -> Request | None:
            return gm.read("init", [member], text) if text else None

        super().__init__(gm, f"initiative for {who}", build, example=example)

    def finished(self) -> None:
        self.gm.mode = _ask(self.gm, self.others)
