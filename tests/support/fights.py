"""Setting a fight up, and reading it back."""

from tests.support.table import Table


def fight(rules="vf5e", **scores):
    """A fight in a safe place, between creatures with 20 HP. Ana and Bo are characters."""
    table = Table(rules)
    table.run("place safe")
    for name, score in scores.items():
        table.run(f"add {name} hp=20 ac=12 init={score} {'pc' if name in ('Ana', 'Bo') else ''}")
    table.run("fight")
    return table


def names(table):
    return [one["name"] for one in table.json["creatures"]]


def turn(table):
    combat = table.json["combat"]
    return combat["round"], combat["active"]


def next_turns(table, count):
    """Who is up after each of so many turns."""
    found = []
    for _ in range(count):
        table.run("next")
        found.append(turn(table)[1])
    return found


def held(table, name):
    return [one["name"] for one in table[name].conditions]


def elapsed(table):
    return table.json["clock"]["elapsed"]


def pending(table):
    question = table.json["pending"]
    return question and question["kind"]
