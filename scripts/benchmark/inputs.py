"""Campaigns and libraries, generated from a seed that changes from run to run."""

import json
from tempfile import NamedTemporaryFile

from tests.support.adventures import long_adventure
from tracker.content.new_campaign import new_campaign
from tracker.session.session import Session
from tracker.storage import campaigns

TYPES = ("fire", "cold", "slashing", "piercing", "necrotic")
SYLLABLES = "ka ro mi thu gor sel an dra vex ul om bri ze nal is tor".split()


def name(dice):
    return "".join(dice.choices(SYLLABLES, k=dice.randint(2, 4))).title()


def monster_file(path, count, dice):
    """In the layout of the 5e-bits SRD file."""

    def monster(number):
        sides, kind = dice.choice((4, 6, 8, 10)), dice.choice(TYPES)
        blow = {"damage_dice": f"2d{sides}+3", "damage_type": {"index": kind, "name": kind}}
        prose = f"Melee Weapon Attack: +5 to hit. Hit: {sides + 4} (2d{sides} + 3) {kind} damage."
        scores = "strength dexterity constitution intelligence wisdom charisma".split()
        return {
            "index": f"m{number}",
            "name": f"{name(dice)} {name(dice)} {number}",
            "size": "Medium",
            "type": dice.choice(("beast", "undead", "fiend")),
            "armor_class": [{"type": "natural", "value": dice.randint(9, 20)}],
            "hit_points": dice.randint(5, 300),
            "hit_dice": "4d8",
            "challenge_rating": dice.randint(1, 20),
            "damage_resistances": dice.sample(TYPES, 1),
            "actions": [{"name": "Bite", "desc": prose, "attack_bonus": 5, "damage": [blow]}],
        } | {score: dice.randint(6, 20) for score in scores}

    path.write_text(json.dumps([monster(number) for number in range(count)]))
    return path


def session(title, dice, rules="vf5e"):
    store = campaigns.create(title, new_campaign(rules, dice.getrandbits(32)))
    store.database.sql.execute("PRAGMA synchronous = OFF")  # Only while it is being generated.
    return Session(store, "gm")


EFFECTS = ("poisoned 1y", "hexed 1y ac=-1", "lucky saves=+d4", "prone", "frightened 1y from=@A")


def party(table, count, dice):
    for number in range(count):
        table.run(f"add {name(dice)}{number} pc hp={dice.randint(5000, 9000)} ac=15 hd=6d10 con=14")


def battle(title, creatures, actions, dice):
    """A fight in progress, among creatures with HP enough to outlast the measuring."""
    table = session(title, dice)
    party(table, 5, dice)
    table.run("slots party 4 3 2")
    kinds = dice.sample(("orc", "gnoll", "wolf", "ogre", "harpy", "bandit", "kobold"), 3)
    table.run(f"add mage hp={dice.randint(5000, 9000)}")
    if actions > 1000:  # An old campaign has an adventure too.
        with NamedTemporaryFile("w", suffix=".md") as notes:
            notes.write(long_adventure(500))
            notes.flush()
            table.run(f'load "{notes.name}"')
    foes = creatures - 6
    for kind, count in zip(
        kinds, (foes // 2, foes // 4, foes - foes // 2 - foes // 4), strict=True
    ):
        table.run(f"add {kind} x{count} hp={dice.randint(5000, 9000)}")
    for line in ("place safe", "light lantern 1y", "fight", "cond party blessed 1y"):
        table.run(line)
    for effect in EFFECTS if creatures >= 1000 else ():
        table.run(f"cond all {effect} force")
    for _ in range(actions // 4):
        who, amount = f"@{dice.choice('ABCDEFGHIJKL')}", dice.randint(1, 30)
        blow = f"dmg {who} {amount} {dice.choice(TYPES)}"
        for line in (blow, "next", f"heal {who} {amount}", f"note {name(dice)} {name(dice)}"):
            table.run(line)
    table.store.close()


def camp(title, rules, characters, most_hp, place, dice):
    table = session(title, dice, rules)
    table.run("place safe")
    for number in range(characters):  # Hurt at different times, so each heals on its own schedule.
        who, hp = f"{name(dice)}{number}", dice.randint(most_hp // 3, most_hp)
        table.run(f"add {who} pc hp={hp} hd=6d10 con={dice.randint(6, 16)}")
        table.run(f"dmg {who} {hp - 1}")
        table.run(f"pass {dice.randint(1, 50)}m")
    table.run(f"place {place}")
    table.store.close()
