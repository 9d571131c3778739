"""Asking a table about one of its creatures, and landing an action on it."""


def creature(table, name):
    return next(one for one in table.state.in_order if one.name.lower().startswith(name.lower()))


def effects(table, name):
    return [effect.name for effect in creature(table, name).effects]


def lost(table, name):
    return creature(table, name).max_hp - creature(table, name).hp


def land(table, command):
    told = table.run(command)
    return told + table.run("apply") if table.state.pending else told
