"""Dice, notes, the rules in force, and taking things back."""

from collections.abc import Iterable

from tracker.commands.arguments import amounts, plain
from tracker.commands.arguments.reading import Missing, Reading
from tracker.commands.context import Context
from tracker.commands.registry import Topic, commands, named
from tracker.commands.requests import Answer, Travel
from tracker.model.intents.fights import Note, RollDice
from tracker.model.intents.roster import SwitchRules
from tracker.model.ruleset import RuleSet
from tracker.notation.names import pick
from tracker.notation.text import listed, tidy
from tracker.storage import paths

command = Topic("The campaign")


@command("roll", "Roll dice, in secret unless open.", "roll 4d6kh3", exact_dice=True)
def roll(
    context: Context,
    formula: str = amounts.formula("DICE", "dice"),
    in_the_open: bool = plain.flag("open"),
) -> RollDice:
    return RollDice(formula, in_the_open)


def _some(text: str) -> str:
    if not tidy(text):
        raise Missing("some text")
    return tidy(text)


@command(
    "note", "Write in the journal, for your eyes only.", "note the idol is a fake", free_text=True
)
def note(context: Context, text: str = plain.text("TEXT")) -> Note:
    return Note(_some(text))


@command("say", "Write in the journal, for the players too.", "say The gate falls.", free_text=True)
def say(context: Context, text: str = plain.text("TEXT")) -> Note:
    return Note(_some(text), in_the_open=True)


@command("undo", "Take back the last action, whoever made it.", "undo", "u")
def undo(context: Context) -> Travel:
    return Travel("undo")


@command("redo", "Do again what was taken back.")
def redo(context: Context) -> Travel:
    return Travel("redo")


def _switch(
    context: Context, rules: RuleSet, changed: tuple[tuple[str, str], ...] = ()
) -> SwitchRules:
    if rules.game.name == context.state.rules.game.name:
        return SwitchRules(rules, changed)
    from tracker.content.worlds.loading import for_another_game

    return SwitchRules(
        rules, changed, for_another_game(context.state, rules.game.name, context.library.bestiary)
    )


def _rule_sets(reading: Reading) -> Iterable[str]:
    from tracker.content import rulesets

    return rulesets.offered(paths.rules_dir())


@command(
    "rules",
    "Switch to a rule set, or read your file again. Damage taken stays.",
    "rules 5e",
    uses_files=True,
)
def rules(
    context: Context, name: str = plain.phrase("[RULESET|FILE]", _rule_sets)
) -> SwitchRules | Answer:
    from tracker.content import rulesets

    if name:
        return _switch(context, rulesets.load(name, paths.rules_dir()))
    shipped = listed(rulesets.shipped(), most=40)
    return Answer([f"This campaign uses {context.state.rules.name}.", f"Shipped: {shipped}."])


@command("rule", "Change a figure in this campaign's rules.", "rule short.length=1h")
def rule(
    context: Context, settings: dict[str, str] = plain.all_options("KEY=VALUE...")
) -> SwitchRules:
    from tracker.content import rulesets

    if not settings:
        raise Missing("a KEY=VALUE")
    rules, changed = context.state.rules, []
    for key, text in settings.items():
        rules, full_key = rulesets.with_key(rules, key, text)
        changed.append((full_key, text))
    return _switch(context, rules, tuple(changed))


def _command_names(reading: Reading | None = None) -> list[str]:
    return sorted(known.name for known in commands())


@command("help", "List the commands, or explain one.", "help dmg")
def help_(context: Context, name: str = plain.phrase("[COMMAND]", _command_names)) -> Answer:
    if not name:
        return Answer(
            [f"Commands: {listed(_command_names(), most=200)}.", "help NAME explains one."]
        )
    by_name = {known.name: known for known in commands()}
    found = named(name) or by_name[pick(name, by_name, "command")]
    return Answer(
        [f"{found.name} {found.usage}".strip(), found.about, f"For example: {found.example}"]
    )
