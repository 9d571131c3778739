"""Importing files, and the GM's own monsters."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tracker.commands import stat_block, traits
from tracker.commands.call import Call
from tracker.commands.registry import Topic
from tracker.rules import characters, dice, pools, roster, status, turns
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Action, Monster, Sheet
from tracker.rules.text import counted, listed, quoted, valid_name
from tracker.rules.values import GAMES, GameName

if TYPE_CHECKING:
    from tracker.library.bestiary import Bestiary
    from tracker.library.importing import Haul

command = Topic("The library")


@command(
    "import FILE...",
    "Import monsters to your library, and characters to the party.",
    "import party.csv",
    uses_files=True,
)
def import_(call: Call) -> None:
    from tracker.library.importing import read_files

    paths = [call.path() for _ in range(len(call.words) or 1)]
    call.done()
    haul = read_files(paths, call.session.bestiary, call.draft.rules.game.name)
    for sheet in haul.sheets:
        _take_sheet(call, sheet)
    turns.reordered(call.draft)
    call.say(*report(call.session.bestiary, haul))
    if haul.monsters:
        call.lastly = lambda: call.session.bestiary.save(haul.monsters)


def report(bestiary: "Bestiary", haul: "Haul") -> list[str]:
    """The lines that report an import, before its monsters are saved."""
    lines = []
    if haul.monsters:
        added, updated = bestiary.count_new(haul.monsters)
        games = listed(sorted({one.game for one in haul.monsters}))
        total = counted(added + updated, "monster")
        lines.append(f"Imported {total} for {games}: {added:,} new, {updated:,} updated.")
    if haul.sheets:
        lines.append(f"Imported {counted(len(haul.sheets), 'character')}.")
    return [*lines, *haul.notes, *(f"Left out: {line}" for line in haul.left_out)]


def _take_sheet(call: Call, sheet: Sheet) -> None:
    draft, name = call.draft, sheet.name.casefold()
    known = next((one for one in call.state.table if one.pc and one.name.casefold() == name), None)
    if known:
        after = characters.from_sheet(draft, known, sheet)
        text = f"updated, {pools.summary(after)}." if after != known else ""
        status.settle_saying(draft, known, after, text)
        return
    made = characters.from_sheet(draft, replace(roster.blank(sheet.name, 1), pc=True), sheet)
    seated = roster.seat(draft, [made])
    roster.announce(draft, seated, pools.summary(made))
    status.settle_saying(draft, seated[0], seated[0], "")


@command(
    "monster MONSTER [KEY=VALUE...] [action=NAME hit=N dmg=DAMAGE] [from=MONSTER] "
    "[game=GAME] [delete]",
    "Show a monster of your library, or write or change one. Those on the table stay as they are.",
    'monster Mudling hp=2d8 ac=12 action=Slam hit=3 dmg="1d6+1 bludgeoning"',
)
def monster(call: Call) -> None:
    from tracker.library.made_up import FIGURES, alter

    bestiary, first = call.session.bestiary, call.take("a name")
    delete, game = call.flag("delete"), _game(call)
    call.words.insert(0, first)
    name = call.name("a name")
    if delete:
        call.done()
        call.lastly = lambda: bestiary.delete(game, name)
        call.say(f"{name} is deleted from your library.")
        return
    if not call.options:
        call.say(*stat_block.lines(bestiary.find(game, name)))
        return
    source = call.option("from")
    old = bestiary.find(game, source) if source else bestiary.get(game, name)
    if not old and "hp" not in call.options:
        raise TrackerError(f"{quoted(name)} is new, so it needs hit points, such as hp=2d8.")
    new = _with_action(
        call, replace(old, name=name if source else old.name) if old else Monster(name, 1, game)
    )
    new = replace(
        alter(new, {key: text for key in FIGURES if (text := call.option(key))}),
        scores=new.scores | traits.scores(call),
        saves=new.saves | traits.saves(call),
        defences=traits.defences(call, new.defences),
    )
    words = {key: call.option(key) for key in ("type", "size", "speed", "senses")}
    new = replace(new, **{key: valid_name(text) for key, text in words.items() if text})
    call.done()
    call.lastly = lambda: bestiary.save([new])
    call.say(f"Saved in your library: {new.name}.", *stat_block.lines(new)[1:])


def _game(call: Call) -> GameName:
    word = (call.option("game") or call.draft.rules.game.name).lower()
    if game := next((one for one in GAMES if one == word), None):
        return game
    raise TrackerError(f"game= takes {listed(GAMES, 'or')}, not {quoted(word)}.")


def _with_action(call: Call, monster: Monster) -> Monster:
    from tracker.library.damage_text import read_damage, read_save

    name, to_hit = call.option("action"), call.figure("hit", -100, 100)
    damage, save = call.option("dmg"), call.option("save")
    if not (name or damage or save or to_hit is not None):
        return monster
    name = valid_name(name or "Attack")
    others = [one for one in monster.actions if one.name.casefold() != name.casefold()]
    action = next((one for one in monster.actions if one not in others), Action(name))
    changes: dict[str, Any] = {
        "to_hit": to_hit,
        "damage": read_damage(damage) if damage else None,
        "save": read_save(save) if save else None,
        "recharge": call.figure("recharge", 0, 6),
    }
    action = replace(action, **{k: v for k, v in changes.items() if v is not None})
    for part in action.damage:
        dice.bounds(part.dice)
    if action.damage and action.to_hit is None and not action.save:
        action = replace(action, to_hit=0)
    return replace(monster, actions=(*others, action))
