"""Putting creatures on the table."""

from msgspec.structs import replace

from tracker.commands import traits
from tracker.commands.call import Call, number
from tracker.commands.registry import Topic
from tracker.rules import characters, checks, dice, difficulty, pools, roster, status, turns
from tracker.rules.creature import Creature
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Monster, Sheet
from tracker.rules.text import pick, quoted, valid_name
from tracker.rules.world import Band

command = Topic("Adding creatures")


@command(
    "add NAME [xN] [pc|ally] [hidden] [KEY=VALUE...]",
    "Add monsters from the library, or make someone up with hp= or pc. hp=roll rolls each one's.",
    "add goblin x4",
)
def add(call: Call) -> None:
    first, draft = call.take("a name"), call.draft
    pc, ally, hidden = call.flag("pc"), call.flag("ally"), call.flag("hidden")
    times = call.matching(r"[x×]([0-9]+)")
    if not times and first.plain.isdecimal() and call.words:
        count, first = number(first.plain, "The count", 1), call.take("a name")
    else:
        count = number(times[1], "The count", 1) if times else 1
    roster.check_room(call.state, count)
    call.words.insert(0, first)
    name = call.name("a name")
    hp, _, maximum = (call.option("hp") or "").partition("/")
    maximum = call.option("max") or maximum
    made_up = bool(pc or maximum or "hd" in call.options or hp.lower() not in ("", "roll"))
    monster = None if pc else _from_library(call, name, made_up)
    model = roster.from_block(draft, monster) if monster else roster.blank(name, 1)
    model = replace(model, pc=bool(pc), ally=bool(ally and not pc), hidden=bool(hidden))
    model = traits.edited(call, replace(model, initiative=call.figure("init", -1000, 1000)))
    call.done()
    current = number(hp, "hp=", -dice.MAX_NUMBER) if hp and maximum else None
    formula = maximum or hp
    if formula.lower() == "roll":
        formula = monster.hit_dice if monster else ""
    formula = formula or (str(monster.hp) if monster and not model.hit_dice else "")
    seated = roster.seat(
        draft, [_made(call, model, formula, current, bool(maximum)) for _ in range(count)]
    )
    roster.announce(draft, seated, _detail(seated))
    if not formula and not model.hit_dice and seated[0].max_hp == characters.STAND_IN_HP:
        call.say(f"No hit points were given. Change them with: set {quoted(seated[0].name)} max=")
    for one in seated if current is not None else ():
        status.settle_saying(draft, one, one, "")
    turns.reordered(draft)


def _from_library(call: Call, name: str, made_up: bool) -> Monster | None:
    game, bestiary = call.draft.rules.game.name, call.session.bestiary
    if made_up:
        return bestiary.get(game, name)
    try:
        return call.session.finder(call.state)(name)
    except TrackerError as error:
        raise TrackerError(f"{error} To make one up, add hp=.") from None


def _made(
    call: Call, model: Creature, formula: str, current: int | None, finished: bool
) -> Creature:
    """A `finished` figure is the maximum itself, with any Body inside it."""
    draft = call.draft
    if formula and not 1 <= dice.bounds(formula)[1] <= dice.MAX_NUMBER:
        raise TrackerError(f"Hit points must be from 1 to 1,000,000, not {quoted(formula)}.")
    model = characters.with_sizes(draft, model)
    hp = max(1, draft.roll(formula).total) if formula else None
    if finished:
        made = characters.from_sheet(draft, model, Sheet(model.name, hp, level=model.level))
    else:
        made = characters.made(draft, model, hp)
    if current is None:
        return made
    if current > made.max_hp:
        raise TrackerError(f"hp={current} is above the maximum, {made.max_hp}.")
    return replace(made, pools=pools.at(draft.rules, made, current))


def _detail(seated: list[Creature]) -> str:
    first, totals = seated[0], sorted({one.hp for one in seated})
    hp = f"{totals[0]} to {totals[-1]} HP" if len(totals) > 1 else f"{first.hp} HP"
    if len(seated) == 1 and (len(first.pools) > 1 or first.hp != first.max_hp):
        hp = pools.summary(first)
    return hp if first.ac is None else f"{hp}, AC {first.ac}"


@command("lair [NAME] [init=N]", "Add a lair's turn, fixed on 20 and losing ties.", "lair")
def lair(call: Call) -> None:
    score = call.figure("init", -1000, 1000)
    model = roster.blank(valid_name(call.phrase() or "Lair"), 1)
    model = replace(model, lair=True, fixed=True, initiative=20 if score is None else score)
    seated = roster.seat(call.draft, [replace(model, hidden=True)])
    roster.announce(call.draft, seated, f"initiative {model.initiative}")
    turns.reordered(call.draft)


@command(
    "prepare [NAME] [CREATURES|off]",
    "Save an encounter by name. Alone, it lists them with their difficulty for this party.",
    "prepare ambush 4 goblins and an ogre hidden",
    free_text=True,
)
def prepare(call: Call) -> None:
    from tracker.library.bands import read_bands

    state = call.state
    if not call.words:
        call.say(*(_rated(call, name, bands) for name, bands in state.prepared.items()))
        call.say(*() if state.prepared else [f"None is prepared. Try: {call.command.example}"])
        return
    name = valid_name(call.take("a name").text).lower()
    text = call.text("its creatures")
    if text.lower() == "off":
        name = pick(name, state.prepared, "prepared encounter")
        call.draft.set(prepared={k: v for k, v in state.prepared.items() if k != name})
        call.draft.tell(f"No longer prepared: {name}.")
        return
    bands = read_bands(text, call.session.finder(state), state.rules.game.name)
    call.draft.set(prepared=state.prepared | {name: bands})
    call.draft.tell(f"Prepared {_rated(call, name, bands)}")


def _rated(call: Call, name: str, bands: tuple[Band, ...]) -> str:
    rating = difficulty.of_bands(call.state, bands)
    return f"{name}: {checks.headcount(bands)}{f' ({rating})' if rating else ''}."


@command("deploy PREPARED", "Put a prepared encounter on the table.", "deploy ambush")
def deploy(call: Call) -> None:
    name = pick(call.name("a name"), call.state.prepared, "prepared encounter")
    roster.deploy(call.draft, call.state.prepared[name])
    if rating := difficulty.of_table(call.state):
        call.say(f"For this party: {rating}.")
