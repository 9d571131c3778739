"""A monster's stat block in words."""

from collections.abc import Mapping

from tracker.model.monster import Action, Monster
from tracker.notation.damage import damage_text
from tracker.notation.saves import save_text
from tracker.packs import game_packs
from tracker.views.phrases.rolls import defence_lines, steps_text


def action_figures(action: Action) -> str:
    failure = steps_text(action.on_failure) or action.inflicts
    parts = [
        f"with {', '.join(action.routine)}" if action.routine else "",
        ""
        if action.to_hit is None
        else "/".join(f"{n:+}" for n in (action.to_hit, *action.further)),
        "" if action.against == "ac" else f"against {action.against}",
        save_text(action.save) if action.save else "",
        damage_text(action.damage),
        steps_text(action.on_hit),
        f"{failure} on a failure" if failure else "",
        f"recharge {action.recharge}{'-6' if action.recharge < 6 else ''}"
        if action.recharge
        else "",
        f"{action.uses}/{'day' if action.back == 'dawn' else 'rest'}" if action.uses else "",
        f"costs {action.cost}" if action.cost > 1 else "",
    ]
    return ", ".join(filter(None, parts))


def action_label(action: Action) -> str:
    return action.name if action.kind in ("action", "trait") else f"{action.name} ({action.kind})"


def summary(monster: Monster) -> str:
    parts = [
        f"{monster.size} {monster.type}".strip(),
        f"CR {monster.cr}" if monster.cr else f"HD {monster.level}" if monster.level else "",
        f"{monster.xp:,} XP" if monster.xp else "",
        f"morale {monster.morale}" if monster.morale else "",
    ]
    return ", ".join(filter(None, parts))


def lines(monster: Monster) -> list[str]:
    hp = f"{monster.hp} HP" + (f" ({monster.hit_dice})" if monster.hit_dice else "")
    found = [
        monster.name,
        summary(monster),
        hp if monster.ac is None else f"AC {monster.ac}, {hp}",
        " ".join(f"{name.title()} {score}" for name, score in monster.scores.items()),
        saves_line(monster.saves, signed=not game_packs.pack(monster.game).old_school),
        ", ".join(f"{name} {bonus:+}" for name, bonus in monster.skills.items()),
        *defence_lines(monster.defences),
        *(f"{action_label(action)} {action_figures(action)}".strip() for action in monster.actions),
        *body_lines(monster),
    ]
    return list(filter(None, found))


def saves_line(saves: Mapping[str, int], signed: bool = True) -> str:
    each = ", ".join(f"{name} {bonus:{'+' if signed else ''}}" for name, bonus in saves.items())
    return each and f"Saves {each}"


def body_lines(monster: Monster) -> list[str]:
    regrowth = monster.regeneration
    stopped = (
        f", unless {'/'.join(regrowth.stopped_by)}" if regrowth and regrowth.stopped_by else ""
    )
    found = [
        f"Regenerates {regrowth.amount}{stopped}" if regrowth else "",
        monster.speed and f"Speed {monster.speed}",
        monster.senses and f"Senses {monster.senses}",
    ]
    return list(filter(None, found))
