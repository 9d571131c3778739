"""Taking damage: saves, defences, temporary HP, and falling."""

from msgspec.structs import replace

from tracker.rules import dice, players, pools, recovery_counts, standing, status
from tracker.rules.campaign import Hit, Reminder
from tracker.rules.creature import CONCENTRATING, Creature
from tracker.rules.draft import Draft
from tracker.rules.monster import PHYSICAL, Defence, Save
from tracker.rules.ruleset import Game

QUALITIES = ("magic", "silver", "adamantine", "cold-iron", "spell", "good", "evil", "nonlethal")


def _applying(defences: tuple[Defence, ...], kind: str, qualities: set[str]) -> list[Defence]:
    """Damage with no type is the GM's final figure, which only a defence against all affects."""
    names = {kind, "all", "physical" if kind in PHYSICAL else kind}
    return [
        defence
        for defence in defences
        if defence.type in names
        and qualities.issuperset(defence.only)
        and qualities.isdisjoint(defence.unless)
    ]


def after_defences(game: Game, creature: Creature, hit: Hit) -> tuple[dict[str, int], str]:
    """The damage of each type that gets through, and how it came to that."""
    rolled: dict[str, int] = {}
    kept: dict[str, int] = {}
    for index, (amount, kind) in enumerate(hit.parts):
        on_save = (hit.on_save[index] if hit.on_save else "half") if hit.saved else "all"
        rolled[kind] = rolled.get(kind, 0) + amount
        kept[kind] = kept.get(kind, 0) + {"all": amount, "half": amount // 2, "none": 0}[on_save]
    defences, stories = creature.defences, []
    qualities = {*hit.qualities, *(["magic"] if "spell" in hit.qualities else [])}
    for kind, amount in kept.items():
        story = [f"{rolled[kind]} {kind or 'damage'}"]
        story += [f"saved {amount}"] if amount != rolled[kind] else []
        if _applying(defences.immune, kind, qualities | {kind}):
            amount = 0
            story.append("immune")
        elif resists := _applying(defences.resist, kind, qualities | {kind}):
            amount = max(0, amount - max(one.amount for one in resists))
            amount //= 1 if all(one.amount for one in resists) else 2
            story.append(f"resisted {amount}")
        if amount and _applying(defences.vuln, kind, qualities | {kind}):
            amount = max(0, dice.average(game.vulnerability, {"damage": amount}))
            story.append(f"vulnerable {amount}")
        kept[kind] = amount
        stories.append(", ".join(story))
    return kept, "; ".join(stories)


def hurt(draft: Draft, hit: Hit, source: str = "") -> None:
    before, game = draft[hit.target], draft.rules.game
    if before.dead or before.lair:
        draft.tell_of(before, "already dead." if before.dead else "has no hit points.", False)
        return
    through, story = after_defences(game, before, hit)
    total = sum(through.values())
    story = f"{source}{story}{', critical' if hit.crit else ''}"
    soaked = min(total, before.temp_hp)
    after = replace(before, temp_hp=before.temp_hp - soaked)
    effects = [f"Temporary {before.temp_hp} → {after.temp_hp}"] if soaked else []
    if "nonlethal" in hit.qualities and game.nonlethal:
        after = replace(after, nonlethal=after.nonlethal + total - soaked)
        effects.append(f"Nonlethal {before.nonlethal} → {after.nonlethal}")
    elif total:
        after, note = _wounded(draft, after, hit, total - soaked)
        effects += [pools.changes(before, after)] if after.hp != before.hp else []
        effects += [note] if note else []
    regrowth = standing.regeneration(draft.state, before)
    if regrowth and any(through.get(kind) for kind in regrowth.stopped_by):
        after = replace(after, scorched=True)
    after = recovery_counts.drop_idle(draft, draft.put(after), damaged=total > 0)
    text = ". ".join([story, *(effects or [f"Still {after.hp}"])]) + "."

    def say(news: str) -> None:
        health = players.health_word(draft[after.id])
        seen = health != players.health_word(before) and f"{health}."
        draft.tell_of(after, text + news, after.pc or seen)

    status.settle(draft, before, after, say)
    if total:
        _test_concentration(draft, draft[hit.target], total)


def _wounded(draft: Draft, creature: Creature, hit: Hit, amount: int) -> tuple[Creature, str]:
    saves = draft.rules.game.death_saves if creature.pc else None
    left, over = pools.take(draft.rules, creature, amount, hit.crit)
    reopened = creature.down and (saves or amount)
    after = replace(creature, pools=left, status="dying" if reopened else creature.status)
    if "nonlethal" in hit.qualities and not creature.down and pools.emptied(draft.rules, after):
        return replace(after, status="stable"), "Knocked out"
    if saves and saves.massive_damage and over >= after.max_hp:
        return replace(after, status="dead"), "Massive damage"
    if saves and creature.down:
        failures = min(saves.failures, after.failures + (2 if hit.crit else 1))
        return replace(after, failures=failures), f"Failed death saves: {failures}"
    return after, ""


def _test_concentration(draft: Draft, creature: Creature, damage: int) -> None:
    rule = draft.rules.game.concentration
    if rule and (held := creature.condition(CONCENTRATING)):
        save = Save(rule.save, max(rule.lowest_dc, dice.average(rule.dc, {"damage": damage})))
        text = f"{save.ability.title()} save, DC {save.dc}, to keep concentration"
        draft.tell_of(creature, f"{text}.", creature.pc and not held.secret, "alert")
        now = draft.state.now
        draft.remind(Reminder("concentration", text, now, creature.id, save, CONCENTRATING))
