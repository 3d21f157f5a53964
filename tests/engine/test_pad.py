"""What taps do to a round. 5S JH 9C 2D hides JS; TS 9H 4C 3D hides 3S, and with KD last, KS."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifthcard_engine import PRESETS, Card, Convention, hidden_card
from fifthcard_engine.inputs import Button, CodeChange, Deaf, End, Tap, Tick
from fifthcard_engine.tricks.five_card import ReadingBack
from tests.support.talk import Talk, cards

HOLD = "speak the secret"
IMPOSSIBLE = "9S TS JH QH"


class Pad(Talk):
    def tap(self, taps):
        """Tap cards (`5S`), fixes (`2=JH`; a page's is `2:JH`), places (`2`) and buttons."""
        events = []
        for word in taps.split():
            place, _, code = word.rpartition("=")
            if ":" in word:
                tap = Button.FIX, Card.from_code(word[2:]), int(word[0])
            elif word.isdigit():
                tap = Button.WAIT, None, int(word)
            elif word.islower():
                tap = Button(word), None, None
            else:
                tap = Button.CARD, Card.from_code(code), int(place) if place else None
            events += self.wait(0.3) + self.take(Tap(*tap, self.t))
        return events

    @property
    def show(self):
        return self.session.dialogue.trick

    @property
    def row(self):
        return " ".join(str(slot) for slot, _ in self.show.places())

    @property
    def refusals(self):
        return [event["reason"] for event in self.named("refused")]


@pytest.mark.parametrize(
    ("taps", "reveals", "row"),
    [
        ("TS 9H 4C KD", ["KS"], ""),
        ("TS 9H 4C KD undo", [], "TS 9H 4C"),
        ("TS 9H 4C KD undo 3D", ["3S"], ""),
        ("TS 9H 4C KD 4", [], "TS 9H 4C KD"),
        ("TS 9H 4C KD 4 4=3D", ["3S"], ""),
        ("TS 9H 4C KD 4 4=KD", ["KS"], ""),
        ("TS 9H 4C KD 3D", [], "TS 9H 4C KD"),
        ("TS 9H 4C KD 3D reveal", ["KS"], ""),
        ("TS 9H 4C KD 4=3D undo", [], "TS 9H 4C KD"),
        ("TS 9H 4C KD start_over", [], ""),
        ("5S JH 9C 2D 2D", ["JS"], ""),
        ("5S JH 9C 2D reveal 2D reveal", ["JS"], ""),
        ("5S JH 9C 5S 2D", ["JS"], ""),
        ("5S JH 9C 2D reveal 2=JH", ["JS"], ""),
        ("5S JH 9C 2D reveal 2=AH", ["JS", "7S"], ""),
        ("5S JH 9C 2D reveal undo", ["JS"], "5S JH 9C"),
        ("5S JH 9C 2D reveal TS undo undo undo", ["JS"], ""),
        ("5S JH 9C 2=QH undo", [], "5S JH 9C"),
        ("5S JH 9C 2=QH undo undo undo", [], "5S"),
        ("3=9C 5S", [], "?? ?? 9C 5S"),
        ("4=2D 5S JH 9C", ["JS"], ""),
        ("5S JH reveal", [], "5S JH"),
        ("TS 9H 4C KD 4 4:3D", [], "TS 9H 4C 3D"),
        ("5S KH 9C KD 2 2:JH 4 4:2D reveal", ["JS"], ""),
        ("5S 9C JH 2D 2 2:JH", [], "5S JH 9C 2D"),
        ("5S 9C JH 2D 2 2:JH undo", [], "5S 9C JH 2D"),
        ("5S JH 9C 2D reveal 4:JH", ["JS"], "5S 2D 9C JH"),
        ("5S JH 3:5S", [], "5S JH"),
        ("5S JH 9C 2D halt", [], "5S JH 9C 2D"),
        ("5S JH 9C halt 2D", ["JS"], ""),
    ],
)
def test_a_tap_has_one_meaning(taps, reveals, row):
    pad = Pad()
    pad.tap(taps)
    pad.wait(600)
    assert (pad.reveals, pad.row) == (reveals, row)


def test_the_answer_waits_two_seconds_even_when_nothing_can_be_heard():
    pad = Pad()
    assert pad.tap("5S JH 9C 2D")[-1]["event"] == "countdown"
    assert pad.take(Deaf(pad.t + 1.5), Tick(pad.t + 1.9)) == []
    assert [event["card"] for event in pad.take(Tick(pad.t + 2))] == ["JS"]


def test_a_card_of_the_last_row_is_refused_only_until_the_reveal_has_been_seen():
    pad = Pad()
    pad.tap("5S JH 9C 2D reveal 2D")
    assert (pad.refusals, pad.row) == (["in_row"], "")
    pad.t += 5
    pad.take(Deaf(pad.t), Tap(Button.CARD, *cards("2D"), None, pad.t))
    assert pad.row == "2D"


@pytest.mark.parametrize("change", ["undo KD", "4=KD", "4=KD undo"])
def test_a_held_row_needs_a_new_release_after_any_change(change):
    pad = Pad(hold=HOLD)
    pad.tap(f"TS 9H 4C 3D reveal {change}")
    pad.wait(600)
    assert (pad.reveals, pad.events[-1]["event"]) == (["3S"], "held")
    pad.tap("reveal")
    assert len(pad.reveals) == 2


def test_an_impossible_row_stays_until_a_place_is_fixed():
    pad = Pad()
    pad.tap(f"{IMPOSSIBLE} 2C")
    pad.say("well that is odd", wait=60)
    assert (pad.refusals, pad.row, pad.named("ask")) == (["impossible", "row_full"], IMPOSSIBLE, [])
    pad.tap("2=2C reveal")
    assert pad.reveals == ["TS"]


def test_a_spoken_row_that_is_impossible_is_mended_by_one_fix():
    pad = Pad()
    pad.say("nine of spades ten of spades jack of hearts queen of hearts", wait=3)
    pad.tap("2C 2=2C reveal")
    assert (pad.refusals, pad.reveals) == (["row_full"], ["TS"])


@pytest.mark.parametrize(
    ("said", "reveals"), [("two of diamonds", ["JS"]), ("king of clubs", ["JS"]), ("wait", [])]
)
def test_only_an_objection_stops_the_countdown_by_voice(said, reveals):
    pad = Pad()
    pad.tap("5S JH 9C 2D")
    pad.say(said, wait=10)
    assert pad.reveals == reveals


def test_a_stopped_answer_is_not_let_out_by_talk_a_new_convention_or_the_end():
    pad = Pad()
    pad.tap("5S JH 9C 2D 1")
    pad.say("keep thinking of your card", wait=60)
    pad.take(CodeChange(PRESETS["chased"], pad.t))
    pad.wait(60)
    pad.tap("1=5S")
    pad.take(End(pad.t))
    assert pad.reveals == []


@pytest.mark.parametrize("tap", ["2", "2D", "KC", "undo", "wait"])
def test_any_tap_stops_a_spoken_read_back(tap):
    pad = Pad(read_back=ReadingBack.ALWAYS)
    pad.type("5S JH 9C 2D")
    assert pad.named("read_back")
    pad.tap(tap)
    pad.wait(20)
    assert pad.reveals == []


def test_an_old_tap_that_speech_builds_on_is_read_back():
    pad = Pad()
    pad.tap("5S")
    pad.wait(600)
    pad.say("jack of hearts nine of clubs two of diamonds")
    assert (len(pad.named("read_back")), pad.reveals) == (1, [])


def test_undo_takes_back_one_card_of_a_row_that_came_in_one_breath():
    pad = Pad()
    pad.say("five of spades jack of hearts nine of clubs two of diamonds")
    pad.tap("undo undo")
    assert (pad.reveals, pad.row) == (["JS"], "5S JH")


def test_undo_never_brings_back_a_round_that_has_left_the_table():
    pad = Pad()
    pad.tap("5S JH 9C 2D reveal")
    pad.say("ace of clubs", wait=40)
    assert pad.tap("undo") == []


CODES = st.sampled_from(["5S", "JH", "9C", "2D", "9S", "TS", "QH"])
ACTIONS = st.one_of(
    CODES,
    CODES,
    st.builds("{}={}".format, st.integers(1, 4), CODES),
    st.builds("{}:{}".format, st.integers(1, 4), CODES),
    st.sampled_from(["undo", "reveal", "start_over", "halt", "2"]),
    st.sampled_from([1.0, 3.0, 50.0]),
)


@given(st.lists(ACTIONS, max_size=30), st.sampled_from(["", HOLD]), st.sampled_from(["", "attend"]))
def test_a_reveal_is_of_the_row_on_the_phone_and_comes_by_reveal_or_after_two_seconds(
    actions, hold, cue
):
    pad = Pad(hold=hold, cue=cue)
    for action in actions:
        row = pad.row
        events = pad.tap(action) if isinstance(action, str) else pad.wait(action)
        for reveal in (event for event in events if event["event"] == "reveal"):
            shown = " ".join(reveal["shown"])
            assert shown == row or (reveal["again"] and action == "reveal")
            assert reveal["card"] == str(hidden_card(cards(shown), Convention()))
            if action != "reveal":
                earlier = pad.events[: pad.events.index(reveal)]
                countdown = [each for each in earlier if each["event"] == "countdown"][-1]
                assert reveal["t"] - countdown["t"] == pytest.approx(2, abs=0.01)
