"""Every built-in monster and spell is sound, says what it does, and can be played."""

import json

import msgspec
import pytest

from tests.support.packs import all_spells, monsters
from tests.support.table import Table
from tests.support.terminal import shell
from tracker.commands import language
from tracker.commands.context import Context, Library
from tracker.commands.requests import Request
from tracker.commands.words import quote
from tracker.content.library import entry_toml
from tracker.model.campaign import Campaign
from tracker.model.intents.roster import Prepare
from tracker.model.pending import Outcome
from tracker.model.world import Band
from tracker.notation.values import GAMES
from tracker.rules import engine
from tracker.rules.creatures import held, repertoire, spells
from tracker.storage.export import export
from tracker.views import lookups, stat_block
from tracker.views.narration.narrator import narrate
from tracker.views.phrases.outcomes import outcome_rows

pytestmark = pytest.mark.parametrize("game", GAMES)
LONGEST_REMINDER = 240


def arena(game):
    """One who fails every save and is hit by every attack, and one who is neither."""
    table = Table(game)
    casting = "class=cleric level=9" if game == "bx" else "class=wizard level=17 int=18"
    table.run(
        "place safe",
        "add Fails pc hp=900 ac=10 class=fighter level=1 str=40 dex=40 con=40",
        "add Saves pc hp=900 ac=90 class=fighter level=1",
        f"add Caster hp=90 ac=12 {casting}",
        "cond Fails doomed saves=-60 ac=-60",
        "cond Saves charmed-life saves=+60",
        "fight",
    )
    return table.state


def play(state, library, *lines):
    """The path of a typed line, less the saving."""
    for line in lines:
        if line == "apply" and not state.first_pending(Outcome):
            continue
        request = language.read(language.parse(line), Context(state, library))
        step = engine.step(state, request.work, engine.own_dice(state), request.force)
        words = [entry.text for entry in narrate(state, step).entries]
        state = step.state
        if outcome := state.first_pending(Outcome):
            words += outcome_rows(state, outcome)
        assert "{" not in "".join(words), line
    return state


def take(state, library, line):
    """With a round after it, for whatever it leaves behind."""
    try:
        state = play(state, library, line, "apply", *["next force"] * 4)
        msgspec.json.decode(
            msgspec.json.encode(state.creatures), type=Campaign.__annotations__["creatures"]
        )
    except Exception as error:
        error.add_note(line)
        raise
    return state


def test_no_entry_has_a_fault(game):
    entries = [*monsters(game), *all_spells(game)]
    assert [(e.name, fault) for e in entries for fault in entry_toml.faults(e)] == []


def test_nothing_is_a_bare_name_or_a_books_text(game):
    rules = Table(game).state.rules
    actions = [(m.name, action) for m in monsters(game) for action in m.actions]
    actions += [("spell", spell) for spell in all_spells(game)]

    def is_explained(action):
        defined = held.definition_of(rules, action.name)
        return action.has_mechanics or action.about or (defined and defined.about)

    assert [(owner, a.name) for owner, a in actions if a.text or not is_explained(a)] == []
    assert [(owner, a.name) for owner, a in actions if len(a.about) > LONGEST_REMINDER] == []


def test_every_entry_can_be_read(game):
    rules = Table(game).state.rules
    pages = [stat_block.lines(monster, rules) for monster in monsters(game)]
    pages += [lookups.spell_lines(spell, rules) for spell in all_spells(game)]
    assert [page[0] for page in pages if "{" in "".join(page)] == []


def test_every_spell_of_a_monster_is_in_the_library(game, bestiary):
    listed = {(m.name, e.listed.name) for m in monsters(game) for e in spells.known_by(m)}
    assert sorted(pair for pair in listed if not bestiary.spells.named(game, pair[1])) == []


def test_every_action_of_every_monster_can_be_taken(game):
    empty, library = arena(game), Library()
    for monster in monsters(game):
        state = play(empty, library, f"add {quote(monster.name)}")
        who = f"@{state.creatures[state.last_ids.creature].tag}"
        for action in monster.actions:
            if action.kind != "trait" and not action.has_mechanics:
                take(state, library, f"use {who} {quote(action.name)} force")
            elif action.kind != "trait" or action.cue:
                take(state, library, f"attack {who} Fails,Saves {quote(action.name)} force")
        for entry in spells.known_by(monster):
            if not entry.via:
                play(state, library, f"cast {who} {quote(entry.listed.name)} Fails force", "apply")


def test_every_class_feature_can_be_used_on_the_mightiest_of_each_type(game):
    empty, library = Table(game).state, Library()
    mightiest = {m.type.partition(" ")[0].lower(): m for m in sorted(monsters(game), key=_xp)}
    state = play(empty, library, *(f"add {quote(m.name)}" for m in mightiest.values()))
    everyone, used = ",".join(f"@{creature.tag}" for creature in state.in_order), 0
    state = play(state, library, f"cond {everyone} doomed saves=-60 ac=-60")
    for name in state.rules.classes:
        joined = play(state, library, f"add Hero pc hp=90 class={name} level=20", "fight")
        for action in repertoire.actions_of(joined, joined.party[0]):
            if action.harms:
                take(joined, library, f"attack Hero {everyone} {quote(action.name)} force")
                used += 1
    assert used


def _xp(monster):
    return monster.xp


def test_every_spell_can_be_cast(game):
    empty, library = arena(game), Library()
    for spell in all_spells(game):
        for more in ("", "level=9"):
            state = take(
                empty, library, f"cast Caster {quote(spell.name)} Fails,Saves {more} force"
            )
        for effect in state.creatures[3].effects:
            if effect.grants:
                take(state, library, f"attack Caster Fails,Saves {quote(effect.grants.name)} force")


def test_a_campaign_that_holds_every_monster_can_be_exported_and_read_again(game, tmp_path):
    table = Table(game)
    blocks = {monster.id: monster for monster in monsters(game)}
    bands = tuple(Band(id) for id in blocks)
    table.session.run(Request(Prepare("all", bands, blocks), "prepare all"))
    table.run("deploy all")
    (tmp_path / "all.json").write_bytes(export(table.store))
    shell("new", "again", "--from", tmp_path / "all.json")
    assert len(json.loads(shell("show", "--json"))["creatures"]) == len(blocks)
