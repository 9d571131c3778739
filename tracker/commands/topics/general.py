"""Dice, notes, the rules in force, and taking things back."""

from msgspec.structs import replace

from tracker.commands import beginnings
from tracker.commands.call import Call
from tracker.commands.registry import COMMANDS, Topic
from tracker.rules import characters, rests
from tracker.rules.errors import TrackerError
from tracker.rules.ruleset import RuleSet
from tracker.rules.text import listed, pick, tidy
from tracker.storage import paths

command = Topic("The campaign")


@command(
    "roll DICE [open]",
    "Roll dice, in secret unless open.",
    "roll 4d6kh3",
    for_seats=True,
    exact_dice=True,
)
def roll(call: Call) -> None:
    seat, shown = call.session.character(call.state), call.flag("open")
    if not (formula := call.phrase()):
        raise call.missing("dice")
    call.done()
    known = seat and replace(seat, conditions=tuple(c for c in seat.conditions if not c.secret))
    result = call.draft.roll(formula, known)
    if seat:
        call.draft.announce(f"{seat.name} rolls {result}.", f"{seat.public_name} rolls {result}.")
    elif shown:
        call.draft.announce(f"Roll: {result}.", f"Roll: {result}.")
    else:
        call.draft.tell(f"Roll: {result}.")


@command(
    "note TEXT",
    "Write in the journal, for your eyes only.",
    "note the idol is a fake",
    free_text=True,
)
def note(call: Call) -> None:
    call.draft.tell(tidy(call.text("some text")), kind="note")


@command(
    "say TEXT", "Write in the journal, for the players too.", "say The gate falls.", free_text=True
)
def say(call: Call) -> None:
    text = tidy(call.text("some text"))
    call.draft.announce(text, text, "note")


@command("undo", "Take back the last action, whoever made it.", "undo", "u")
def undo(call: Call) -> None:
    """The session moves through the history itself."""


@command("redo", "Do again what was taken back.")
def redo(call: Call) -> None:
    """The session moves through the history itself."""


def _switch(call: Call, rules: RuleSet, text: str) -> None:
    state = call.state
    if state.rest:
        old, new = rests.rule_of(state, state.rest), rules.rests.kinds.get(state.rest.kind)
        if new != old:
            raise TrackerError(f"That changes the {old.title} under way. Finish it or stop it.")
    call.draft.tell(text, public=True)
    if rules.game.name != state.rules.game.name:
        beginnings.change_game(call.draft, rules.game.name, call.session.bestiary)
    characters.switch_rules(call.draft, rules)


@command(
    "rules [RULESET|FILE]",
    "Switch to a rule set, or read your file again. Damage taken stays.",
    "rules 5e",
    uses_files=True,
)
def rules(call: Call) -> None:
    from tracker.library import rulesets

    if name := call.phrase():
        loaded = rulesets.load(name, paths.rules_dir())
        _switch(call, loaded, f"The rules are now {loaded.name}.")
    else:
        others = listed(rulesets.shipped(), most=40)
        call.say(f"This campaign uses {call.state.rules.name}.", f"Shipped: {others}.")


@command("rule KEY=VALUE...", "Change a figure in this campaign's rules.", "rule short.length=1h")
def rule(call: Call) -> None:
    from tracker.library import rulesets

    if not call.options:
        raise call.missing("a KEY=VALUE")
    changed, lines = call.state.rules, []
    for key in list(call.options):
        text = call.option(key) or ""
        changed, full = rulesets.with_key(changed, key, text)
        lines.append(f"{full} = {text}")
    _switch(call, changed, f"House rule: {listed(lines)}.")


@command("help [COMMAND]", "List the commands, or explain one.", "help dmg")
def help_(call: Call) -> None:
    if name := call.phrase():
        aliased = (one for one in COMMANDS.values() if name.lower() in one.aliases)
        one = next(aliased, None) or COMMANDS[pick(name, COMMANDS, "command")]
        call.say(f"{one.name} {one.usage}".strip(), one.about, f"For example: {one.example}")
    else:
        call.say(f"Commands: {listed(sorted(COMMANDS), most=200)}.", "help NAME explains one.")
