"""The guided rest: what each kind would give, and then Hit Dice one at a time."""

from collections.abc import Sequence

from tracker.rules import hit_dice, rests, stats
from tracker.rules.creature import Creature
from tracker.rules.errors import TrackerError
from tracker.ui import selection
from tracker.ui.desk import Hint, Mode
from tracker.ui.gm import GmDesk
from tracker.ui.lines import Line, at_most, paragraphs, plain, rule, wrap
from tracker.ui.modes.menu import Menu, Option
from tracker.ui.modes.prompt import Prompt


class Rests(Menu):
    """With marks, the rest is for those characters alone."""

    def __init__(self, desk: GmDesk) -> None:
        state = desk.state
        who = f" {desk.named()}" if desk.selection.marks else ""
        options = []
        if state.rest:
            by_day = rests.rule_of(state, state.rest).days
            options.append(Option("r", "Go on", "resume", rests.progress(state, state.rest)))
            options += [Option("d", "One good day", "resume 1d")] if by_day else []
            options.append(
                Option("i", "One interrupted day" if by_day else "Break it", "interrupt")
            )
            options.append(Option("g", "Give it up", "stop"))
        for kind, rule_ in () if state.rest else state.rules.rests.kinds.items():
            command = f"rest {kind}{who}"
            outlook = desk.session.preview(command)
            label = outlook.lines[0] if outlook.ok else f"{rule_.title}: not now."
            options.append(Option(kind[0], label, command))
            if rule_.days:
                options.append(Option("d", f"{rule_.title}, day by day", f"{command} for=1d"))
        example = "10m, 8h, 1d or dawn. It is time at rest, and never a named rest."
        timed = Prompt(desk, "rest for", lambda text: text and f"rest {text}", example=example)
        options += [] if state.rest else [Option("t", "Rest for a time", "", opens=timed)]
        super().__init__(desk, f"Rest: {state.place}", options)

    def page(self, width: int, height: int) -> list[Line]:
        return at_most([*self.rows(width, height), rule(width), *self.outcome(width)], height)


class HitDice(Mode):
    hints: Sequence[Hint] = (
        ("A-Z", "spend a die"),
        ("7A", "a real roll"),
        ("Space", "selection"),
        ("Enter", "done"),
    )

    def __init__(self, desk: GmDesk) -> None:
        self.desk = desk
        self.face = ""

    def press(self, key: str) -> None:
        desk = self.desk
        if key in "0123456789":
            self.face = (self.face + key)[-3:]
        elif key == "backspace":
            self.face = self.face[:-1]
        elif selection.is_tag(key):
            self._spend(selection.tagged(desk.state, key))
        elif key == " " or (key == "enter" and self.face):
            self._spend(desk.targets[0])
        else:
            desk.mode = None
            if key != "enter":
                desk.act_on(key)
            stays = key in (*desk.keys.keys["undo"], *desk.keys.keys["up"], *desk.keys.keys["down"])
            desk.mode = self if stays and desk.state.spending else desk.mode

    def _spend(self, creature: Creature) -> None:
        face, self.face = self.face, ""
        self.desk.selection.chosen = creature.id
        if why := hit_dice.obstacle(self.desk.state, creature):
            raise TrackerError(f"{creature.name} {why}.")
        self.desk.run(f"spend {self.desk.named([creature])}" + f" rolled={face}" * bool(face))

    def panel(self, width: int, height: int) -> list[Line]:
        state, rows = self.desk.state, [rule(width, "Spend Hit Dice")]
        for one in state.present(tuple(state.spending.spent)) if state.spending else ():
            may = hit_dice.spendable(state, one)
            bonus = stats.figure(state.rules, one, state.rules.rests.hit_die_bonus)
            why = hit_dice.obstacle(state, one) if hit_dice.left(one) else "has no Hit Dice left"
            text = why or f"{hit_dice.summary(one)}{bonus:+}, may spend {may}"
            line = (f"{one.tag or '·'} ", "key"), (f"{one.name} ", "dim" if why else "strong")
            rows += wrap((*line, (text, "dim" if why else "")), width, 2)
        return at_most(
            rows if len(rows) > 1 else [*rows, *paragraphs(["Time has moved on."], width)], height
        )

    def prompt(self, width: int) -> Line:
        if self.face:
            return (
                (" rolled › ", "key"),
                (self.face, "strong"),
                (" now the tag of who rolled it", "dim"),
            )
        return plain("Press a tag for each die, and Enter when all are done.", "key")
