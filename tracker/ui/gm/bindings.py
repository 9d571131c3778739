"""Everything that a key can do. The footer, help, palette and manual all read this list."""

from collections.abc import Callable

from tracker.commands.requests import Request, Travel, Work
from tracker.model.intents.fights import BeginFight, EndTurn, GoBack, MoveInOrder
from tracker.model.intents.roster import Remove, SetHidden
from tracker.model.intents.time import Engage, Ignore, MakeCheck, Meet, PassTime, Redraw
from tracker.notation.durations import TURN
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.keymap import Binding
from tracker.ui.gm.modes import (
    abilities,
    acting,
    adding,
    answers,
    initiative,
    menus,
    odds,
    pages,
    party,
    quick,
    resting,
    rooms,
    serving,
    switching,
)
from tracker.ui.toolkit import command_line
from tracker.ui.toolkit.controller import Mode

Do = Callable[[GmController], object]
PAGE = 10


def _sends(work: Work, command: str) -> Do:
    return lambda gm: gm.run(Request(work, command))


def _runs(line: str) -> Do:
    return lambda gm: gm.run(line)


def _moves(step: int) -> Do:
    return lambda gm: gm.selection.move(gm.state, step)


def _opens(mode: Callable[[GmController], Mode | None]) -> Do:
    def open_mode(gm: GmController) -> None:
        gm.mode = mode(gm)

    return open_mode


def _types(text: str) -> Do:
    return _opens(lambda gm: command_line.CommandLine(gm, text))


def _next(gm: GmController) -> None:
    by_side = gm.state.rules.game.by_side
    gm.run(Request(EndTurn(whole_side=by_side), "next side" if by_side else "next"))


def _mark(gm: GmController) -> None:
    if current := gm.selection.current(gm.state):
        gm.selection.toggle(current.id)


def _to_active(gm: GmController) -> None:
    if gm.state.active:
        gm.selection.chosen = gm.state.active.id


def _hide(gm: GmController) -> None:
    """One who has just attacked from hiding comes first, unless the GM has picked someone out."""
    is_picked = gm.selection.follows_a_tag or gm.selection.marks
    chosen = gm.given_away if gm.given_away and not is_picked else gm.targets
    ids, hide = gm.ids(chosen), not chosen[0].hidden
    gm.run(gm.request(SetHidden(ids, hide), "hide" if hide else "reveal", ids))


def _remove(gm: GmController) -> None:
    gm.run(gm.request(Remove(gm.ids()), "remove", gm.ids()))


def _shifts(step: int) -> Do:
    def shift(gm: GmController) -> None:
        order, row = gm.state.order, gm.selection.row(gm.state)
        if 0 <= row + step < len(order):
            mover, other = order[row], order[row + step]
            gm.selection.chosen = mover
            place = f"{'after' if step > 0 else 'before'} {gm.names((other,))}"
            gm.run(gm.request(MoveInOrder(mover, other, step > 0), "move", (mover,), place))

    return shift


def _quit(gm: GmController) -> None:
    gm.is_closing = True


def _bind(
    name: str,
    keys: str,
    do: Do,
    about: str,
    example: str = "",
    answer: bool = False,
    yields: bool = False,
) -> Binding[GmController]:
    return Binding(
        name,
        tuple(" " if k == "space" else k for k in keys.split()),
        about,
        example,
        do,
        answer,
        yields,
    )


# A lambda leaves its mode unloaded until the key is pressed.
BINDINGS = (
    _bind("next", "n", _next, "Next turn; where sides roll, the next side"),
    _bind(
        "back",
        "ctrl+b",
        _sends(GoBack(), "back"),
        "The previous turn, with nothing else taken back",
        yields=True,
    ),
    _bind(
        "damage",
        "d -",
        _opens(lambda gm: quick.damage(gm)),
        "Damage; a digit opens it too. After /, who saved",
        "CD28fi/EF⏎",
    ),
    _bind("heal", "h +", _opens(lambda gm: quick.heal(gm)), "Heal", "Ah2d4+2⏎"),
    _bind("temp", "=", _opens(lambda gm: quick.temp(gm)), "Temporary HP", "A=8⏎"),
    _bind(
        "condition",
        "c",
        _opens(lambda gm: quick.condition(gm)),
        "Give a condition; a bare number is rounds",
        "Ccpo3⏎",
    ),
    _bind("clear", "z", _opens(lambda gm: menus.clear(gm)), "End a condition", "Cz1"),
    _bind(
        "attack",
        "x",
        _opens(lambda gm: acting.open_attack(gm)),
        "Attack or cast, choosing by number or first letters; mark several for a volley",
        "Ax⏎⏎",
    ),
    _bind(
        "due",
        "ctrl+x",
        _opens(lambda gm: acting.open_due(gm)),
        "Take the aura, gaze or lasting spell that is due",
        yields=True,
    ),
    _bind(
        "save",
        "s",
        _opens(lambda gm: quick.save(gm)),
        "Roll saves against a DC; or, with damage waiting, say who saved",
        "CDsdex15 8d6fi⏎",
    ),
    _bind(
        "use",
        "b",
        _opens(lambda gm: abilities.Abilities(gm)),
        "Use an ability by its number, or type a spell to cast",
        "Ab1",
    ),
    _bind(
        "answer",
        "enter y",
        lambda gm: answers.answer(gm),
        "Deal with what is waiting: a roll, damage, a rest",
    ),
    _bind(
        "adjust",
        ",",
        _types("apply "),
        "Apply what is waiting, with hits skipped, halved or judged again",
        ",skip=2⏎",
        yields=True,
    ),
    _bind(
        "dismiss",
        "backspace",
        lambda gm: answers.dismiss(gm),
        "Skip the damage or reminder that is waiting",
    ),
    _bind("undo", "u", _sends(Travel("undo"), "undo"), "Undo"),
    _bind("redo", "ctrl+r", _sends(Travel("redo"), "redo"), "Redo"),
    _bind(
        "add",
        "a",
        _opens(lambda gm: adding.Add(gm)),
        "Add monsters; cr:1-3, type:undead and in:forest narrow the search",
        "a4gob⏎",
    ),
    _bind("party", "p", _opens(lambda gm: party.Party(gm)), "Enter or import characters"),
    _bind("fight", "f", _sends(BeginFight(), "fight"), "Roll initiative and begin"),
    _bind(
        "initiative",
        "i",
        _opens(lambda gm: initiative.walk(gm)),
        "Ask each player's initiative",
        "i17⏎⏎9⏎",
    ),
    _bind("end", "e", _runs("end"), "End the fight, and award its XP"),
    _bind(
        "odds",
        "%",
        _opens(lambda gm: odds.OddsPage(gm)),
        "The odds of this fight; they follow what you add",
        yields=True,
    ),
    _bind(
        "turn",
        "t",
        _sends(PassTime(TURN, "light", by_turns=True), "turn"),
        "Explore for ten minutes",
    ),
    _bind(
        "pass",
        "w",
        _opens(lambda gm: quick.wait(gm)),
        "Let time pass, or wait until a time of day",
        "wdawn⏎",
    ),
    _bind(
        "rest",
        "r",
        _opens(lambda gm: resting.RestMenu(gm)),
        "Rest, and then spend Hit Dice",
        "rsAA⏎",
    ),
    _bind("check", "!", _sends(MakeCheck(), "check"), "Make an encounter check now"),
    _bind("place", "m", _opens(lambda gm: menus.place(gm)), "Move to another place", "m2"),
    _bind(
        "room",
        "'",
        _opens(lambda gm: rooms.Rooms(gm)),
        "Go to a room, or search the rooms and notes",
        "'4⏎f",
        yields=True,
    ),
    _bind("aloud", '"', _runs("aloud"), "Send the room's next text to the players", yields=True),
    _bind("loot", "$", _runs("loot"), "Take the room's treasure", yields=True),
    _bind(
        "trap",
        "^",
        _opens(lambda gm: rooms.trap(gm)),
        "Spring the room's trap on the selection",
        "AB^",
        yields=True,
    ),
    _bind(
        "this-room",
        "#",
        _opens(lambda gm: rooms.menu(gm)),
        "Read, deploy, restock or edit this room, or make one",
        "#e",
        yields=True,
    ),
    _bind(
        "read-on",
        "]",
        lambda gm: gm.room_view.scroll(1),
        "Further down the room's text",
        yields=True,
    ),
    _bind(
        "read-back", "[", lambda gm: gm.room_view.scroll(-1), "Back up the room's text", yields=True
    ),
    _bind(
        "recap", "&", _opens(lambda gm: rooms.recap(gm)), "The last evening in brief", yields=True
    ),
    _bind("light", "l", _opens(lambda gm: menus.light(gm)), "Light or put out a light", "l1"),
    _bind(
        "engage",
        "e",
        _sends(Engage(), "engage"),
        "At an encounter: bring it to the table",
        answer=True,
    ),
    _bind("ignore", "i", _sends(Ignore(), "ignore"), "At an encounter: let it pass", answer=True),
    _bind("reroll", "r", _sends(Redraw(), "reroll"), "At an encounter: draw another", answer=True),
    _bind("meet", "p", _sends(Meet(), "meet"), "At an encounter: meet in peace", answer=True),
    _bind("evade", "x", _types("evade "), "At an encounter: try to get away", answer=True),
    _bind("down", "j down", _moves(1), "Select the next row"),
    _bind("up", "k up", _moves(-1), "Select the row above"),
    _bind("page-down", "pagedown", _moves(PAGE), "Ten rows down"),
    _bind("page-up", "pageup", _moves(-PAGE), "Ten rows up"),
    _bind("first", "home", _moves(-(10**6)), "Select the first row"),
    _bind("last", "end", _moves(10**6), "Select the last row"),
    _bind("active", ". tab", _to_active, "Select whoever is up"),
    _bind("find", "/", _opens(lambda gm: menus.Find(gm)), "Select by name", "/ogre⏎"),
    _bind("mark", "space", _mark, "Mark or unmark the selection"),
    _bind("view", "v", _opens(lambda gm: pages.creature(gm)), "Read all about the selection"),
    _bind(
        "edit", "o", _opens(lambda gm: quick.edit(gm)), "Change the selection's figures", "Aoac=18⏎"
    ),
    _bind("hide", "*", _hide, "Hide from the players, or reveal"),
    _bind("earlier", "<", _shifts(-1), "Move up the order"),
    _bind("later", ">", _shifts(1), "Move down the order"),
    _bind("remove", "delete", _remove, "Take off the table"),
    _bind("note", ";", _types("note "), "Write a private note in the journal; :say is public"),
    _bind("journal", "g", _opens(lambda gm: pages.Journal(gm)), "Read and search the journal"),
    _bind("command", ":", _types(""), "Type a command; Tab completes, ↑ recalls", ":roll 2d6⏎"),
    _bind(
        "palette",
        "ctrl+p",
        _opens(lambda gm: pages.palette(gm)),
        "Search keys and commands; look up a spell, a condition or a monster",
    ),
    _bind(
        "serve",
        "@",
        _opens(lambda gm: serving.LinksPage(gm)),
        "Serve the players' page, with QR codes",
        yields=True,
    ),
    _bind("theme", "ctrl+t", _opens(lambda gm: switching.Themes(gm)), "Change the theme"),
    _bind(
        "campaigns",
        "ctrl+o",
        _opens(lambda gm: switching.Campaigns(gm, gm.move_to)),
        "Open or make another campaign",
    ),
    _bind("help", "?", _opens(lambda gm: pages.help_page(gm)), "Every key and command"),
    _bind("quit", "q", _quit, "Quit; everything is saved"),
)
