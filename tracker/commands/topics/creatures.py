"""Changing the creatures that are on the table."""

from msgspec.structs import replace

from tracker.commands import traits
from tracker.commands.call import Call, number
from tracker.commands.registry import Topic
from tracker.commands.words import quote
from tracker.rules import characters, forecast, healing, hit_dice, pools, roster, status, turns
from tracker.rules.creature import Condition, Creature
from tracker.rules.dice import MAX_NUMBER
from tracker.rules.errors import TrackerError
from tracker.rules.text import quoted, valid_name

command = Topic("Changing creatures")

DRAINED = "drained"
_PUBLIC_KEYS = {"hp", "max", "temp", "exhaustion", "hd-left", "level", "ac"}


@command(
    "set TARGETS KEY=VALUE...",
    "Change anything: the keys of add, and max, name, hd-left, exhaustion, drain, temp, failures.",
    "set Rollo hp=13 hd-left=2",
    "edit",
)
def set_(call: Call) -> None:
    creatures, given, draft = call.targets(), dict(call.options), call.draft
    if not given:
        raise call.missing("a KEY=VALUE")
    shown = {key: f"{key}={quote(word.text)}" for key, word in given.items()}
    public = " ".join(text for key, text in shown.items() if key in _PUBLIC_KEYS)
    for id in [one.id for one in creatures]:
        call.options, before = dict(given), draft[id]
        if (score := call.figure("init", -1000, 1000)) is not None:
            turns.rescore(draft, id, score)
        after = _with_health(call, before, _with_counts(call, traits.edited(call, draft[id])))
        after = _renamed(call, after, len(creatures))
        call.done()
        now = f" Now {pools.summary(after)}." if after.pools != before.pools else ""

        def say(news: str, before: Creature = before, now: str = now) -> None:
            seen = before.pc and (f"{public}.{now}{news}" if public else (now + news).strip())
            seen = seen or (draft[before.id].down != before.down and news.strip().lower())
            draft.tell_of(before, f"{' '.join(shown.values())}.{now}{news}", seen)

        status.settle(draft, before, after, say)
    turns.reordered(draft)


def _renamed(call: Call, creature: Creature, count: int) -> Creature:
    if (text := call.option("name")) is None:
        return creature
    name = valid_name(text)
    others = (one for one in call.state.table if one.id != creature.id)
    if count > 1 or any(one.name.casefold() == name.casefold() for one in others):
        raise TrackerError(f"Only one creature can be named {quoted(name)}.")
    return replace(creature, name=name)


def _with_counts(call: Call, creature: Creature) -> Creature:
    game = call.draft.rules.game
    limits = {
        "exhaustion": game.exhaustion.kills if game.exhaustion else 100,
        "failures": game.death_saves.failures if game.death_saves else 0,
        "successes": game.death_saves.successes - 1 if game.death_saves else 0,
        "nonlethal": MAX_NUMBER if game.nonlethal else 0,
    }
    given = {key: call.figure(key, 0, high) for key, high in limits.items()}
    given["temp_hp"] = call.figure("temp")
    creature = replace(creature, **{k: v for k, v in given.items() if v is not None})
    if (text := call.option("hd-left")) is not None:
        held = tuple(replace(size, left=0) for size in creature.hit_dice)
        if "d" in text.lower():
            counts = traits.hit_dice(text, None)
            held = tuple(replace(s, left=min(s.max, counts.get(s.sides, 0))) for s in held)
            if sum(size.left for size in held) < sum(counts.values()):
                raise TrackerError(f"{creature.name} has only {hit_dice.summary(creature)}.")
        else:
            total = sum(size.max for size in held)
            held = hit_dice.topped_up(held, number(text, "hd-left=", 0, total))
        creature = replace(creature, hit_dice=held)
    if (drain := call.figure("drain")) is not None:
        kept = tuple(held for held in creature.conditions if not held.drain)
        new = Condition(DRAINED, call.state.now, drain=drain)
        creature = replace(creature, conditions=(*kept, new) if drain else kept)
    return creature


def _with_health(call: Call, before: Creature, after: Creature) -> Creature:
    rules = call.draft.rules
    hp, _, maximum = (call.option("hp") or "").partition("/")
    if maximum := call.option("max") or maximum:
        after = replace(after, base_max=number(maximum, "max=", 1))
    after = characters.refitted(call.draft, before, after)
    if hp:
        current = number(hp, "hp=", -MAX_NUMBER if rules.game.bleeding else 0)
        if current > after.max_hp:
            raise TrackerError(f"{before.name}'s maximum is {after.max_hp}. Give max= as well.")
        if current > 0 or (rules.game.bleeding and current > before.hp):
            after = healing.revived(rules, after)
        after = replace(after, pools=pools.at(rules, after, current))
    if len(after.pools) > 1:
        left = {pool.name: call.figure(f"{pool.name}-left", 0, pool.max) for pool in after.pools}
        chosen = (p if (n := left[p.name]) is None else replace(p, hp=n) for p in after.pools)
        after = replace(after, pools=pools.capped(rules.health, chosen))
    return after


@command("remove TARGETS", "Take creatures off the table.", "remove foes", "rm")
def remove(call: Call) -> None:
    roster.remove(call.draft, call.targets())


@command("hide TARGETS", "Keep creatures off the players' screen.", "hide Ogre")
def hide(call: Call) -> None:
    for one in call.targets():
        call.draft.tell_of(call.draft.change(one.id, hidden=True), "hidden from the players.")


@command("reveal TARGETS", "Let the players see them.", "reveal Ogre")
def reveal(call: Call) -> None:
    for one in call.targets():
        seen = one.hidden and "appears."
        call.draft.tell_of(call.draft.change(one.id, hidden=False), "revealed.", seen)
    turns.note_shown(call.draft)


@command("bench TARGETS", "Sit out fights and rests, and go on healing.", "bench Rollo")
def bench(call: Call) -> None:
    creatures = call.targets()
    roster.bench(call.draft, creatures, benched=True)
    for one in creatures:
        if times := forecast.full_recovery(call.state, call.draft[one.id]):
            likely, latest = (time and call.state.when(time) for time in times)
            worst = f", at worst by {latest}" if latest else ""
            when = f"by {likely}" if latest == likely else f"likely by {likely}{worst}"
            call.say(f"{one.name}: fully healed {when}.")


@command("unbench TARGETS", "Come back from the bench.", "unbench Rollo")
def unbench(call: Call) -> None:
    roster.bench(call.draft, call.targets(), benched=False)


@command(
    "split TARGETS", "Give a monster the characters' pools, as for one that escapes.", "split Ogre"
)
def split(call: Call) -> None:
    draft = call.draft
    if not draft.rules.health.split_monsters:
        raise TrackerError(f"Under {draft.rules.name} a monster keeps one pool.")
    for before in call.targets():
        after = characters.refitted(draft, before, replace(before, split=True))
        status.settle_saying(draft, before, after, f"now {pools.summary(after)}.")


@command(
    "levelup TARGETS [dN] [hp=N]",
    "Gain a level: roll the hit die with Con, or give the HP gained.",
    "levelup Rollo hp=9",
)
def levelup(call: Call) -> None:
    creatures, gain = call.targets(living=True), call.figure("hp", 0, 10_000)
    die = call.matching(r"1?d([1-9][0-9]{0,2})")
    call.done()
    for one in creatures:
        characters.level_up(call.draft, one.id, gain, int(die[1]) if die else None)
