"""Everything that a key can do. The footer, help, palette and manual all read this list."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from tracker.rules.campaign import Campaign
from tracker.ui.keymap import Action
from tracker.ui.modes import answers
from tracker.ui.modes.command_line import CommandLine
from tracker.ui.views import notices

if TYPE_CHECKING:
    from tracker.ui.gm import GmDesk

Do = Callable[["GmDesk"], object]
PAGE = 10


def _runs(command: str) -> Do:
    return lambda desk: desk.run(command)


def _on_targets(command: str) -> Do:
    return lambda desk: desk.run(f"{command} {desk.named()}")


def _moves(step: int) -> Do:
    return lambda desk: desk.selection.move(desk.state, step)


def _opens(name: str) -> Do:
    """A mode's module is loaded when it is first opened, so the app starts without it."""
    module, _, maker = name.partition(".")

    def open_mode(desk: "GmDesk") -> None:
        desk.mode = getattr(import_module(f"tracker.ui.modes.{module}"), maker)(desk)

    return open_mode


def _types(text: str) -> Do:
    return lambda desk: setattr(desk, "mode", CommandLine(desk, text))


def _mark(desk: "GmDesk") -> None:
    if current := desk.selection.current(desk.state):
        desk.selection.toggle(current.id)


def _to_active(desk: "GmDesk") -> None:
    if desk.state.active:
        desk.selection.chosen = desk.state.active.id


def _hide(desk: "GmDesk") -> None:
    desk.run(f"{'reveal' if desk.targets[0].hidden else 'hide'} {desk.named()}")


def _shifts(step: int) -> Do:
    def shift(desk: "GmDesk") -> None:
        state, row = desk.state, desk.selection.row(desk.state)
        if 0 <= row + step < len(state.order):
            mover, other = state.table[row], state.table[row + step]
            side = "after" if step > 0 else "before"
            desk.selection.chosen = mover.id
            desk.run(f"move {desk.named([mover])} {side} {desk.named([other])}")

    return shift


def lead_on(desk: "GmDesk", before: Campaign, by_command: bool) -> None:
    """Open the flow that follows from what the GM has just done."""
    state = desk.state
    rested = not before.spending or state.now != before.now
    if desk.settings.ask_initiative and state.combat and not before.combat and state.combat.fresh:
        _opens("initiative.walk")(desk)
    elif (
        not by_command
        and notices.wants_a_die(state)
        and (state.now, state.pending) != (before.now, before.pending)
    ):
        desk.mode = answers.die(desk)
    elif not by_command and rested and not state.rest and notices.can_spend(state):
        _opens("resting.HitDice")(desk)


def _action(
    name: str, keys: str, do: Do, about: str, example: str = "", answer: bool = False
) -> Action:
    return Action(
        name, tuple(" " if k == "space" else k for k in keys.split()), about, example, do, answer
    )


ACTIONS = (
    _action("next", "n", _runs("next"), "Next turn"),
    _action(
        "damage",
        "d -",
        _opens("quick.damage"),
        "Damage; a digit opens it too. After /, who saved",
        "CD28fi/EF⏎",
    ),
    _action("heal", "h +", _opens("quick.heal"), "Heal", "Ah2d4+2⏎"),
    _action("temp", "=", _opens("quick.temp"), "Temporary HP", "A=8⏎"),
    _action(
        "condition",
        "c",
        _opens("quick.condition"),
        "Give a condition; a bare number is rounds",
        "Ccpo3⏎",
    ),
    _action("clear", "z", _opens("menus.clear"), "End a condition", "Cz1"),
    _action(
        "attack",
        "x",
        _opens("attack.open_attack"),
        "Roll a monster's attack or legendary action; mark several for a volley",
        "Ax⏎⏎",
    ),
    _action(
        "save",
        "s",
        _opens("quick.save"),
        "Roll saves against a DC; or, with damage waiting, say who saved",
        "CDsdex15 8d6fi⏎",
    ),
    _action("use", "b", _opens("menus.use"), "Use an ability or a spell slot", "Ab1"),
    _action(
        "answer", "enter y", answers.answer, "Deal with what is waiting: a roll, damage, a rest"
    ),
    _action(
        "dismiss", "backspace", _runs("dismiss"), "Skip the damage or reminder that is waiting"
    ),
    _action("undo", "u", _runs("undo"), "Undo"),
    _action("redo", "ctrl+r", _runs("redo"), "Redo"),
    _action(
        "add",
        "a",
        _opens("adding.Add"),
        "Add monsters; cr:1-3 and type:undead narrow the search",
        "a4gob⏎",
    ),
    _action("party", "p", _opens("party.Party"), "Enter or import characters"),
    _action("fight", "f", _runs("fight"), "Roll initiative and begin"),
    _action(
        "initiative", "i", _opens("initiative.walk"), "Ask each player's initiative", "i17⏎⏎9⏎"
    ),
    _action("end", "e", _runs("end"), "End the fight"),
    _action("turn", "t", _runs("turn"), "Explore for ten minutes"),
    _action(
        "pass", "w", _opens("quick.wait"), "Let time pass, or wait until a time of day", "wdawn⏎"
    ),
    _action("rest", "r", _opens("resting.Rests"), "Rest, and then spend Hit Dice", "rsAA⏎"),
    _action("check", "!", _runs("check"), "Make an encounter check now"),
    _action("place", "m", _opens("menus.place"), "Move to another place", "m2"),
    _action("light", "l", _opens("menus.light"), "Light or put out a light", "l1"),
    _action("engage", "e", _runs("engage"), "At an encounter: bring it to the table", answer=True),
    _action("ignore", "i", _runs("ignore"), "At an encounter: let it pass", answer=True),
    _action("reroll", "r", _runs("reroll"), "At an encounter: draw another", answer=True),
    _action("down", "j down", _moves(1), "Select the next row"),
    _action("up", "k up", _moves(-1), "Select the row above"),
    _action("page-down", "pagedown", _moves(PAGE), "Ten rows down"),
    _action("page-up", "pageup", _moves(-PAGE), "Ten rows up"),
    _action("first", "home", _moves(-(10**6)), "Select the first row"),
    _action("last", "end", _moves(10**6), "Select the last row"),
    _action("active", ". tab", _to_active, "Select whoever is up"),
    _action("find", "/", _opens("menus.find"), "Select by name", "/ogre⏎"),
    _action("mark", "space", _mark, "Mark or unmark the selection"),
    _action("view", "v", _opens("pages.creature"), "Read all about the selection"),
    _action("edit", "o", _opens("quick.edit"), "Change the selection's figures", "Aoac=18⏎"),
    _action("hide", "*", _hide, "Hide from the players, or reveal"),
    _action("earlier", "<", _shifts(-1), "Move up the order"),
    _action("later", ">", _shifts(1), "Move down the order"),
    _action("remove", "delete", _on_targets("remove"), "Take off the table"),
    _action("note", ";", _types("note "), "Write a private note in the journal; :say is public"),
    _action("journal", "g", _opens("pages.Journal"), "Read and search the journal"),
    _action("command", ":", _types(""), "Type a command; Tab completes, ↑ recalls", ":roll 2d6⏎"),
    _action("palette", "ctrl+p", _opens("pages.palette"), "Search all keys and commands"),
    _action("theme", "ctrl+t", _opens("switching.Themes"), "Change the theme"),
    _action("campaigns", "ctrl+o", _opens("switching.campaigns"), "Open or make another campaign"),
    _action("help", "?", _opens("pages.help_page"), "Every key and command"),
    _action("quit", "q", lambda desk: setattr(desk, "closed", True), "Quit; everything is saved"),
)
