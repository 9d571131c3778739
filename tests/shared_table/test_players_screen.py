import string

from tests.support.terminal import ESC, app
from tracker.commands import registry
from tracker.session.seats import SEAT_COMMANDS
from tracker.session.session import Session
from tracker.ui.player.screen import SEAT_KEYS, PlayerScreen
from tracker.ui.toolkit.settings import Settings

SECRETS = (b"Lurker", b"Doom", b"Grimbold", b"/37", b"/83", b"AC 13")
# Every control key but Esc, then function keys, arrows, a mouse click and a paste.
ODD_KEYS = [
    *(chr(code) for code in range(32) if code != 27),
    *(f"\x1b{rest}" for rest in ("OP", "[15~", "[24~", "[A", "[B", "[Z", "[3~", "[<0;5;5M")),
    "\x1b[200~:heal Ana 5\r\x1b[201~",
]


def test_the_screen_follows_the_game(crypt):
    with app("watch") as screen:
        screen.expect("Ana is up. Next: Bo.", "Orc unhurt")
        crypt.run("dmg Orc 20", "dmg Ana 4", "cond Bo prone", "light torch", "next", "next")
        screen.expect("Bo is up. Next: Orc.", "Orc bloodied", "16/20", "prone", "orch")
        assert not any(secret in screen.received for secret in SECRETS)
        crypt.run("reveal Lurker")
        screen.expect("Lurker unhurt")


def test_secret_actions_send_no_bytes(crypt):
    def sent_up_to_a_hit():
        """Only a visible action proves that the screen has caught up, so each count ends in one."""
        start = len(screen.received)
        screen.settle()
        crypt.run("dmg Bo 1")
        screen.expect("17/18")
        crypt.run("undo")
        screen.expect("18/18").settle()
        return screen.received[start:]

    with app("watch", "--as", "Bo") as screen:
        screen.expect("Ana is up")
        crypt.run("next")
        screen.expect("Your turn")
        sent_up_to_a_hit()
        plain = sent_up_to_a_hit()
        crypt.run("add Ghost hp=9 hidden", "note a trap", "timer Patrol 9m", "set Orc ac=19")
        crypt.run("roll d20", "cond Orc cursed secret", "check rolled=6", "dmg Lurker 80")
        assert crypt.state.active.name == "Lurker"
        assert sent_up_to_a_hit() == plain


def test_a_seats_keys_do_the_players_own_part(crypt):
    with app("watch", "--as", "Ana") as ana:
        ana.expect("Your turn").type("i17⏎b1rd1+2⏎n")
        ana.expect("Ana rolls d1+2", "You have ended your turn.")
        crypt.run("dmg Ana 20", "next", "next", "next")
        ana.expect("DYING", "Round 2").type("d")
        ana.expect("Ana: death save")
        crypt.run("heal Ana 1", "end", "place safe", "rest short")
        ana.expect("08:20").type("hq")
        assert ana.exit_status() == 0
    own = crypt.store.commands("Ana's player", 9)
    assert own[::-1] == ["init 17", "use Rage", "roll d1+2", "next", "deathsave", "spend"]


def test_no_other_key_or_command_changes_or_shows_anything(crypt, tracker_home):
    crypt.store.backups.wait()
    files = sorted(tracker_home.rglob("*"))
    keys = [key for key in (*string.printable, *ODD_KEYS) if key != "q"]
    lines = [f":{one.example}\t⏎" for one in registry.commands() if one.name not in SEAT_COMMANDS]
    with app("watch", "--as", "Ana") as seat, app("watch") as watcher:
        watcher.expect("? help").type(ESC.join(keys))
        seat.expect("? help").type(ESC.join([*(k for k in keys if k not in SEAT_KEYS), *lines]))
        for screen in (seat, watcher):
            screen.type(f"{ESC}?")
            screen.expect("Scroll a long list").type(f"{ESC}q")
            assert screen.exit_status() == 0
            assert not any(secret in screen.received for secret in SECRETS)
    assert not crypt.store.refresh()
    assert sorted(tracker_home.rglob("*")) == files


def test_no_refusal_shows_a_secret(crypt):
    """A burst of keys is painted once, so only a controller shows what each one draws."""
    controller = PlayerScreen(Session(crypt.store, "Ana's player", seat=1), Settings())
    for command in registry.commands():
        for key in (*f":{command.name} ", "tab", "enter", "escape"):
            controller.press(key)
            assert not any(secret.decode() in str(controller.frame(80, 24)) for secret in SECRETS)


def test_a_message_goes_with_the_turn_that_it_was_about(crypt):
    with app("watch", "--as", "Bo") as bo:
        bo.expect("Ana is up").type("n")
        bo.expect("no turn of yours")
        crypt.run("next", "next")
        bo.expect("Your turn").settle()
        assert "no turn of yours" not in bo.text
