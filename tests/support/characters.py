"""Short ways to seat characters and to read their hit points."""

from tests.support.table import Table

ROLLO = "add Rollo pc hp=65 level=6 con=16 hd=6d12"


def safe(rules, *commands):
    """A table where no encounter comes, after these commands."""
    table = Table(rules)
    table.run("place safe", *commands)
    return table


def pools(creature, key="hp"):
    """In the order that damage takes them."""
    return tuple(pool[key] for pool in creature.pools.values())


def stored(table, name):
    return next(one for one in table.state.in_order if one.name == name)
