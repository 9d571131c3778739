from types import NoneType
from typing import get_args

import pytest
from msgspec import Struct, structs
from msgspec.structs import replace

from tests.storage.helpers import change, goblin, goblins, hurt, remove, texts, tick
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign, Clock, Exploration
from tracker.model.journal import Entry
from tracker.model.pending import TimerRang
from tracker.storage import campaigns
from tracker.storage.store import Change


def test_undo_and_redo_reach_every_state_across_restarts(store):
    states = [store.state]
    for step in (
        lambda: hurt(store, 1, 3),
        lambda: remove(store, 2),
        lambda: change(store, pending=(TimerRang("Doom"),), supplies={"kit": 9}),
        lambda: change(store, pending=(), creatures=store.state.creatures | {4: goblin(4)}),
    ):
        step()
        states.append(store.state)
    store.close()
    for move, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            with campaigns.open_campaign("game") as reopened:
                getattr(reopened, move)()
                assert reopened.state == state
        with (
            campaigns.open_campaign("game") as reopened,
            pytest.raises(TrackerError, match=f"nothing to {move}"),
        ):
            getattr(reopened, move)()


def test_a_new_action_drops_what_was_undone(store):
    change(store, "First", clock=Clock(1))
    change(store, "Second", clock=Clock(2), who="Ana", command="pass 1r")
    change(store, "Third", clock=Clock(3))
    store.undo()
    undone = store.undo()
    assert (undone.who, undone.command, texts(undone.entries)) == ("Ana", "pass 1r", ["Second"])
    assert texts(store.entries()) == ["First"]
    change(store, "Instead", clock=Clock(4))
    assert texts(store.recent(9)) == ["First", "Instead"]
    assert store.revision == 6
    with pytest.raises(TrackerError, match="nothing to redo"):
        store.redo()


def test_an_action_stores_only_what_it_changed():
    with campaigns.throwaway(goblins(1000)) as store:
        hurt(store, 500, 1)
        action = store.undo()
    assert list(action.before) == list(action.after) == ["creatures/500/health/pools/0/hp"]


def test_an_action_that_does_nothing_is_not_recorded(store):
    store.commit("gm", "look", lambda old: Change(replace(old, creatures={**old.creatures}), []))
    store.commit("gm", "look", lambda old: Change(replace(old, order=tuple(old.creatures)), []))
    assert store.revision == 0


def test_a_refused_action_changes_nothing_and_holds_no_lock(store, other):
    def refuse(old):
        raise TrackerError("No.")

    tick(other)
    with pytest.raises(TrackerError, match=r"^No\.$"):
        store.commit("gm", "x", refuse)
    assert (store.state, store.revision) == (other.state, 1)
    tick(other)
    assert store.refresh()
    assert store.state.now == 2


@pytest.mark.parametrize(
    "bad",
    [
        {"clock": Clock(1.5)},
        {"clock": Clock(0, "dancing")},
        {"exploration": Exploration("\udc80")},
        {"text": "\udc80"},
    ],
)
def test_a_value_that_could_not_be_read_back_is_never_saved(store, other, bad):
    with pytest.raises(TrackerError, match="cannot be saved"):
        change(store, **bad)
    assert not other.refresh()
    assert store.state == goblins()


def test_refresh_keeps_unchanged_parts_the_same_objects(store, other):
    before = other.state
    assert not other.refresh()
    hurt(store, 1, 2)
    remove(store, 2)
    assert other.refresh()
    assert (other.state, other.revision) == (store.state, store.revision)
    assert other.state.creatures[3] is before.creatures[3]
    assert other.state.rules is before.rules
    store.undo()
    assert other.refresh()
    assert other.state == store.state


def test_an_action_runs_on_the_newest_state(store, other):
    tick(other)
    assert texts(tick(store)) == ["Tick 2"]


def test_undo_is_refused_when_someone_else_has_acted(store, other):
    tick(store)
    change(other, who="Ana", command="roll d20")
    with pytest.raises(TrackerError, match='Someone else has acted: Ana\'s "roll d20" was just do'):
        store.undo(seen=store.revision)
    store.refresh()
    other.undo()
    with pytest.raises(TrackerError, match='Ana\'s "roll d20" was just undone'):
        store.redo(seen=store.revision)
    store.refresh()
    assert store.undo(seen=store.revision).command == "tick"


def test_recent_entries_span_actions_and_skip_silent_ones(store):
    store.commit("gm", "x", lambda old: Change(old, [Entry(0, text) for text in "abc"]))
    store.commit("gm", "x", lambda old: Change(replace(old, clock=Clock(1)), []))
    change(store, "d")
    assert texts(store.recent(3)) == ["b", "c", "d"]
    assert store.recent(0) == []


def test_an_action_may_read_the_journal(store):
    tick(store)
    assert texts(store.commit("gm", "again", lambda old: Change(old, store.recent(1))).entries) == [
        "Tick 1"
    ]


def test_search_ignores_case_and_accents_and_follows_changes(store, other):
    store.commit(
        "gm", "x", lambda old: Change(old, [Entry(0, "Zoë falls"), Entry(0, "100% of 龍")])
    )
    change(store, "ZOE rises")
    assert texts(store.search("zo", 1)) == ["ZOE rises"]
    assert texts(store.search("Zoé", 9)) == ["Zoë falls", "ZOE rises"]
    assert texts(store.search("zoe ", 1)) == ["ZOE rises"]
    assert texts(store.search("zoe f", 9)) == ["Zoë falls"]
    change(other, "Zoe flees")
    assert texts(store.search("zoe f", 9)) == ["Zoë falls", "Zoe flees"]
    other.undo()
    assert texts(store.search("zoe f", 9)) == ["Zoë falls"]
    assert texts(store.search("%", 9)) == texts(store.search("龍", 9)) == ["100% of 龍"]


def test_commands_are_ones_own_newest_first_without_repeats(store):
    for who, command in [("gm", "a"), ("gm", "b"), ("Ana", "c"), ("gm", "d"), ("gm", "a")]:
        change(store, who=who, command=command)
    assert store.commands("gm", 9) == ["a", "d", "b"]
    assert store.commands("gm", 2) == ["a", "d"]


def test_no_call_does_more_work_as_the_history_grows():
    def steps(store):
        counted = []
        store.database.sql.set_progress_handler(lambda: counted.append(1), 1)
        tick(store), store.undo(), store.redo(), store.recent(5), store.refresh()
        store.database.sql.set_progress_handler(None, 1)
        return len(counted)

    with campaigns.throwaway(goblins()) as store:
        work = []
        for actions in (10, 1000):
            for _ in range(actions):
                tick(store)
            work.append(steps(store))
    assert work[1] <= work[0] * 1.1


def test_a_field_that_may_be_none_has_that_as_its_default():
    # A null in a patch takes the key away, which brings the default back.
    seen, waiting = set(), [Campaign]
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if isinstance(kind, type) and issubclass(kind, Struct) and kind not in seen:
            seen.add(kind)
            for field in structs.fields(kind):
                assert NoneType not in get_args(field.type) or field.default is None, field
                waiting.append(field.type)
    assert len(seen) > 40
