"""The guided rest: what each kind would give, and then Hit Dice one at a time."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.commands.requests import Request
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign, Rest
from tracker.model.creature import Creature
from tracker.model.intents.time import BeginRest, Interrupt, Resume, SpendHitDice, Stop
from tracker.model.pending import HitDiceToSpend
from tracker.notation.durations import DAY
from tracker.rules.creatures import figures
from tracker.rules.rests import hit_dice
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.selection import is_tag, tagged
from tracker.ui.toolkit.controller import Hint, Mode
from tracker.ui.toolkit.lines import Line, at_most, paragraphs, plain, rule, wrap
from tracker.ui.toolkit.menu import Menu, Option
from tracker.ui.toolkit.prompt import Prompt
from tracker.views.narration.refusals import refusal_text, why_no_hit_dice
from tracker.views.phrases.creatures import hit_dice_summary
from tracker.views.phrases.time import rest_progress


class RestMenu(Menu):
    def __init__(self, gm: GmController) -> None:
        state = gm.state
        options = _for_paused_rest(state, state.rest) if state.rest else _for_new_rest(gm)
        super().__init__(gm, f"Rest: {state.exploration.place}", list(options))

    def press(self, key: str) -> None:
        """A digit begins a length of time, where a row takes one."""
        timed = next((option.opens for option in self.options if option.opens), None)
        if timed and key.isdecimal():
            self.controller.mode = timed
            timed.press(key)
        else:
            super().press(key)

    def page(self, width: int, height: int) -> list[Line]:
        return at_most([*self.rows(width, height), rule(width), *self.outcome(width)], height)


def _for_paused_rest(state: Campaign, rest: Rest) -> Iterator[Option]:
    by_day = state.rules.rests.kinds[rest.kind].days
    yield Option("r", "Go on", Request(Resume(), "resume"), rest_progress(state, rest))
    if by_day:
        yield Option("d", "One good day", Request(Resume(DAY), "resume 1d"))
    yield Option(
        "i", "One interrupted day" if by_day else "Break it", Request(Interrupt(), "interrupt")
    )
    yield Option("g", "Give it up", Request(Stop(), "stop"))


def _for_new_rest(gm: GmController) -> Iterator[Option]:
    """With marks, the rest is for those characters alone."""
    ids = gm.ids() if gm.selection.marks else ()
    for kind, rest_rule in gm.state.rules.rests.kinds.items():
        request = gm.request(BeginRest(kind, ids), f"rest {kind}", ids)
        outlook = gm.session.preview(request)
        yield Option(
            kind[0], outlook.lines[0] if outlook.ok else f"{rest_rule.title}: not now.", request
        )
        if rest_rule.days:
            one_day = gm.request(BeginRest(kind, ids, length=DAY), f"rest {kind}", ids, "for=1d")
            yield Option("d", f"{rest_rule.title}, day by day", one_day)
    example = "10m, 8h, 1d or dawn. It is time at rest, and never a named rest."
    timed = Prompt(gm, "rest for", lambda text: text and f"rest {text}", example=example)
    yield Option("t", "Rest for a time", None, opens=timed)


class HitDiceMode(Mode):
    hints: Sequence[Hint] = (
        ("A-Z", "spend a die"),
        ("7A", "a real roll"),
        ("Space", "selection"),
        ("Enter", "done"),
    )

    def __init__(self, gm: GmController) -> None:
        self.gm = gm
        self.face = ""

    def press(self, key: str) -> None:
        gm = self.gm
        if key in "0123456789":
            self.face = (self.face + key)[-3:]
        elif key == "backspace":
            self.face = self.face[:-1]
        elif is_tag(key):
            self._spend(tagged(gm.state, key))
        elif key == " " or (key == "enter" and self.face):
            self._spend(gm.targets[0])
        else:
            gm.mode = None
            if key != "enter":
                gm.act_on(key)
            stays = any(key in gm.keys.keys[name] for name in ("undo", "up", "down"))
            if stays and gm.state.first_pending(HitDiceToSpend):
                gm.mode = self

    def _spend(self, creature: Creature) -> None:
        gm, face, self.face = self.gm, self.face, ""
        ids, gm.selection.chosen = gm.ids([creature]), creature.id
        if reason := hit_dice.obstacle(gm.state, creature):
            raise TrackerError(refusal_text(gm.state, reason))
        request = gm.request(SpendHitDice(creature.id), "spend", ids, face and f"rolled={face}")
        gm.run(replace(request, faces=(int(face),) if face else ()))

    def panel(self, width: int, height: int) -> list[Line]:
        state, rows = self.gm.state, [rule(width, "Spend Hit Dice")]
        window = state.first_pending(HitDiceToSpend)
        if not window:
            return at_most([*rows, *paragraphs(["Time has moved on."], width)], height)
        for spender in state.present(window.spent):
            reason = hit_dice.obstacle(state, spender)
            why = why_no_hit_dice(state, reason) if reason else ""
            why = why if hit_dice.left(spender) else "has no Hit Dice left"
            bonus = figures.figure(state.rules, spender, state.rules.rests.hit_die_bonus)
            text = (
                why
                or f"{hit_dice_summary(spender)}{bonus:+}, "
                f"may spend {hit_dice.spendable(state, spender)}"
            )
            name = (
                (f"{spender.tag or '·'} ", "key"),
                (f"{spender.name} ", "dim" if why else "strong"),
            )
            rows += wrap((*name, (text, "dim" if why else "")), width, 2)
        return at_most(rows, height)

    def prompt(self, width: int) -> Line:
        if self.face:
            return (
                (" rolled › ", "key"),
                (self.face, "strong"),
                (" now the tag of who rolled it", "dim"),
            )
        return plain("Press a tag for each die, and Enter when all are done.", "key")
