"""How people really talk over cards. 5S JH 9C 2D hides JS, and TS 9H 4C 3D hides 3S."""

import json
from pathlib import Path

import pytest

from benchmarks.performer import measure
from fifthcard.session.recorded import read_file
from fifthcard_engine.inputs import End
from fifthcard_engine.tricks.five_card import ReadingBack
from tests.support.talk import Talk

DATA = Path(__file__).parents[1] / "data" / "talk"
EXPECTED = json.loads((DATA / "expected.json").read_text())
S5, JH, C9, D2 = CARDS = ("five of spades", "jack of hearts", "nine of clubs", "two of diamonds")
ROW, NEXT_ROW = " ".join(CARDS), "ten of spades nine of hearts four of clubs three of diamonds"
SHOWN = ["5S", "JH", "9C", "2D"]


def spoken(*breaths, **rules):
    """Say each breath, or wait for each number of seconds, while the show speaks aloud."""
    talk = Talk(aloud=True, **rules)
    for each in breaths:
        talk.say(each) if isinstance(each, str) else talk.wait(each)
    return talk


def both_ways(*breaths):
    """Return the same words as a finished show by voice and as a transcript."""
    return spoken(*breaths, 15), Talk().read("\n".join(breaths))


@pytest.mark.parametrize("name", EXPECTED)
def test_saved_talk_gives_the_right_cards(name):
    talk = Talk()
    talk.session.run(read_file(str(DATA / name), talk.session, ear_for=None))
    assert talk.reveals == EXPECTED[name]


@pytest.mark.parametrize(
    "breaths",
    [
        ("we have the " + S5, "next to it the " + JH, "then a " + C9, "and finally the " + D2),
        (f"the first card is the {S5} the second one's the {JH}", f"third {C9} last {D2}"),
        ("six of spades", "whoops the " + S5, JH, C9, D2),
        ("six of spades", "no that's wrong it's the " + S5, JH, C9, D2),
        ("six of spades", "i beg your pardon the " + S5, JH, C9, D2),
        ("six of spades strike that", S5, JH, C9, D2),
        ("six of spades", f"the {S5} not the six of spades", JH, C9, D2),
        ("five of clubs", "not clubs spades", JH, C9, D2),
        ("six of spades", JH, "that first one should be the " + S5, C9, D2),
        (
            "let's start with the " + S5,
            "and we also have the " + JH,
            "our third card is the " + C9,
            D2,
        ),
        (S5, S5, "the second card is the " + JH, C9, D2),
        (S5, JH, f"so that's the {S5} and the {JH}", C9, D2),
        (S5, JH, f"next to the {JH} the {C9}", D2),
        ("spades the five hearts the jack", "clubs the nine", "diamonds the two"),
        (S5, "a red jack", C9, D2),
    ],
)
def test_what_is_accounted_for_is_revealed_at_once(breaths):
    for talk in both_ways(*breaths):
        assert (talk.reveals, talk.named("ask"), talk.named("read_back")) == (["JS"], [], [])


@pytest.mark.parametrize(
    "breaths",
    [
        ("six of spades", "goodness my eyes it's the " + S5, JH, C9, D2),
        ("six of spades", "hang on", S5, JH, C9, D2),
        ("six of spades", S5 + " i mean", JH, C9, D2),
        (S5, "queen of hearts", JH + " rather", C9, D2),
        (S5, JH, f"ten of clubs {C9} my bad", "and the fourth is the " + D2),
        ("five of clubs", "spades sorry", JH, C9, D2),
        ("six of spades", JH, "the six of spades is the " + S5, C9, D2),
        (S5, "sorry about the lights", JH, C9, D2),
        (S5, "i never get it wrong", JH + " fit for a king", C9 + " rather a nice one", D2),
        (S5, "oh no the " + JH, C9, "actually that is a good one", D2),
        (S5, "you could have had any card not the ace of spades", JH, C9, D2),
        (S5, JH, "nine of clovers", D2),
        ("six of spades", JH, C9, "sorry the six should be a five", D2),
        (S5, C9, JH, "swap those two", D2),
        ("in spades the five", "in hearts the jack", "in clubs the nine", "in diamonds the two"),
        ("reading from right to left", D2, C9, JH, S5),
        (S5, f"sorry about the lights the {JH}", f"oh no the {C9}", D2),
        (D2, C9, JH, S5 + " that was backwards"),
        (D2, C9, "i read them right to left", JH, S5),
    ],
)
def test_the_count_of_cards_settles_the_rest_with_no_question(breaths):
    for talk in both_ways(*breaths):
        assert (talk.reveals, talk.named("ask")) == (["JS"], [])


@pytest.mark.parametrize(
    "breaths",
    [
        ("six of spades", "whoops the " + S5, JH, C9),
        (S5, JH, "everyone always picks the ace of spades", C9, D2),
    ],
)
def test_what_the_count_cannot_settle_is_asked_or_read_back(breaths):
    for talk in both_ways(*breaths):
        assert talk.named("ask") or talk.named("read_back")


def test_part_of_a_card_is_asked_about_only_if_the_answer_depends_on_it():
    talk = spoken("a red five", "jack of spades", C9, D2, 3)
    (ask,) = talk.named("ask")
    assert (ask["position"], ask["say"]) == (1, "The first card. Hearts or diamonds?")
    talk.say("hearts", wait=9)
    assert talk.reveals == ["JH"]


@pytest.mark.parametrize("part", ["six or nine of clubs", "a picture card", "the black one"])
def test_part_of_a_card_keeps_its_place(part):
    talk = spoken(S5, "eight of hearts", part, D2, 4)
    assert talk.reveals or talk.named("ask")[0]["position"] == 3
    talk.say(C9, wait=9)
    assert {event["shown"][3] for event in talk.named("reveal")} == {"2D"}


def test_a_joker_is_replaced():
    talk = spoken(S5, "a joker", C9, D2, 3)
    assert [(ask["position"], ask["reason"]) for ask in talk.named("ask")] == [(2, "joker")]
    talk.say(JH, wait=9)
    assert talk.reveals == ["JS"]


@pytest.mark.parametrize(("seconds", "reveals"), [(100, ["JS"]), (140, [])])
def test_a_round_stays_while_people_talk_for_up_to_two_minutes(seconds, reveals):
    chat = ["and where are you from", 8] * (seconds // 10)
    assert spoken(S5, JH, *chat, C9, D2, 12).reveals == reveals


@pytest.mark.parametrize(
    "recap", ["the jack of spades", f"from the {S5} and the {JH}", f"all it had was {ROW}"]
)
@pytest.mark.parametrize("later", [3, 50])
def test_a_recap_gives_no_second_reveal_and_spoils_no_round(recap, later):
    talk = spoken(ROW, later, recap, 4, *NEXT_ROW.replace("s ", "s,").split(","), 12)
    assert talk.reveals == ["JS", "3S"]


@pytest.mark.parametrize("recap", ["", "the jack of spades", f"all from the {S5} and the {JH}"])
def test_a_transcript_goes_on_past_a_read_back_that_nobody_heard(recap):
    chatty = [S5, "you all see that", JH, C9, D2, recap, "now for another"]
    second = ["lovely ten of spades", "nine of hearts", "four of clubs", "three of diamonds"]
    talk = Talk().read("\n".join(chatty + second))
    assert (talk.reveals, talk.named("ask")) == (["JS", "3S"], [])


def test_a_miss_is_never_a_second_guess():
    talk = spoken(ROW, "no it was the seven of spades", 9, NEXT_ROW)
    assert (talk.reveals, [e["card"] for e in talk.named("miss")]) == (["JS", "3S"], ["7S"])


def in_the_beat():
    talk = spoken(ROW, read_back=ReadingBack.ALWAYS)
    (event,) = talk.named("read_back")
    assert event["say"] == "Five of spades. Jack of hearts. Nine of clubs. Two of diamonds."
    assert (event["shown"], talk.reveals) == (SHOWN, [])
    return talk


def test_the_reveal_follows_a_beat_after_the_read_back_or_at_the_end_of_a_file():
    waited, ended = in_the_beat(), in_the_beat()
    assert not waited.wait(0.9)
    waited.wait(0.2)
    ended.take(End(ended.t))
    assert waited.reveals == ended.reveals == ["JS"]


@pytest.mark.parametrize("objection", ["no", "wait", "stop", "that's not right", "king of clubs"])
def test_an_objection_stops_the_reveal_and_brings_a_question(objection):
    talk = in_the_beat()
    talk.t -= 0.5
    talk.say(objection, wait=6)
    assert (talk.reveals, len(talk.named("ask"))) == ([], 1)


def test_a_key_stops_the_reveal():
    talk = in_the_beat()
    talk.type("x")
    talk.wait(5)
    assert (talk.reveals, len(talk.named("ask"))) == ([], 1)


def test_a_correction_in_the_beat_mends_the_row():
    talk = in_the_beat()
    talk.t -= 0.5
    talk.say("no the fourth card is the king of diamonds", wait=9)
    assert talk.reveals == ["8S"]


def test_the_read_back_can_be_switched_off():
    talk = spoken(S5, "sorry about the lights", JH, C9, D2, 9, read_back=ReadingBack.NEVER)
    assert (talk.reveals, talk.named("read_back")) == (["JS"], [])


@pytest.mark.parametrize("private", [False, True])
def test_a_held_row_is_read_back_while_it_waits_only_to_an_earpiece(private):
    rules = {"hold": "name the card", "read_back": ReadingBack.ALWAYS}
    talk = spoken(ROW, 30, earpiece=private, **rules)
    assert (len(talk.named("read_back")), len(talk.named("held")), talk.reveals) == (private, 1, [])
    talk.say("name the card", wait=3)
    assert (len(talk.named("read_back")), talk.reveals) == (1, ["JS"])


@pytest.mark.parametrize(("pause", "reveals"), [(0.5, ["JS"]), (300, [])])
def test_the_words_of_a_hold_phrase_do_not_add_up_across_a_long_pause(pause, reveals):
    talk = spoken(ROW, "tell me your name", pause, "the card is here", hold="name the card")
    assert talk.reveals == reveals


@pytest.mark.parametrize("mending", [["no sorry king of diamonds"], ["undo", "king of diamonds"]])
def test_a_correction_after_the_reveal_needs_its_own_release(mending):
    talk = spoken(ROW, "name the card", *mending, 9, hold="name the card")
    assert talk.reveals == ["JS"]
    talk.say("name the card")
    assert talk.reveals == ["JS", "8S"]


@pytest.mark.parametrize(("later", "reveals"), [(5, ["JS", "JS"]), (900, ["JS"])])
def test_a_sleeping_show_repeats_only_a_recent_reveal(later, reveals):
    assert spoken("attend", ROW, later, "say that again", cue="attend").reveals == reveals


def test_say_again_repeats_the_question_that_was_asked():
    talk = spoken("five of spades two of clubs six of spades king of hearts", "say again")
    assert [ask["reason"] for ask in talk.named("ask")] == ["impossible", "impossible"]


@pytest.mark.parametrize("pause", [3.5, 6, 12])
def test_a_missed_first_card_that_is_read_again_is_not_the_fourth(pause):
    assert spoken(JH, C9, D2, pause, *CARDS, 12).reveals == ["JS"]


@pytest.mark.parametrize("objection", ["no", "hang on", "no that's wrong"])
def test_a_row_read_again_after_an_objection_is_not_taken_for_its_correction(objection):
    always = ReadingBack.ALWAYS
    talk = spoken(" ".join(CARDS[::-1]), objection, 5, *CARDS, 15, read_back=always)
    assert talk.reveals == ["JS"]


@pytest.mark.parametrize(("before", "after"), [("no", "sorry"), ("no sorry", ""), ("no", "")])
def test_a_pause_after_no_does_not_turn_it_on_the_card_before(before, after):
    talk = spoken(f"{S5} five of hearts {before}", f"{after} {JH} {C9} {D2}", 12)
    assert talk.reveals == ["JS"]


def test_the_cards_of_a_read_back_in_another_order_are_an_objection():
    talk = spoken(ROW, f"{JH} {S5}", 4, read_back=ReadingBack.ALWAYS)
    assert talk.reveals == []


@pytest.mark.thorough
def test_a_simulated_performer_is_never_told_a_wrong_card():
    tallies = measure(300, seed=7, wordings="practice")
    assert (tallies["all"].rounds, tallies["all"].wrong) == (300, 0)
    assert tallies["all"].silent <= 1
    for sort, least in (("with patter", 0.85), ("with a correction", 0.7)):
        assert tallies[sort].unasked >= least * tallies[sort].rounds > 0


def test_a_chatty_log_of_the_first_release_gives_its_cards_when_it_gave_them(tmp_path):
    def heard(t, words):
        return {"t": t, "origin": "voice", "heard": [[words, 1.0]]}

    opening = json.loads((DATA / "sorry-as-patter.log").read_text().splitlines()[0])
    first = [heard(2, f"{S5} very nice"), heard(5, f"{JH} {C9} {D2}"), {"t": 7, "is": "deaf"}]
    second = [heard(70, f"lovely {NEXT_ROW}"), {"t": 72, "is": "deaf"}]
    log = tmp_path / "old.log"
    log.write_text("".join(json.dumps(entry) + "\n" for entry in (opening, *first, *second)))
    talk = Talk()
    talk.session.run(read_file(str(log), talk.session, ear_for=None))
    assert [(e["t"], e["card"]) for e in talk.named("reveal")] == [(5, "JS"), (70, "3S")]


def test_a_doubtful_joker_in_a_deck_that_has_none_is_only_talk():
    talk = Talk()
    talk.say({f"no joker {ROW}": 0.7, f"no jokes {ROW}": 0.3})
    talk.wait(12)
    assert (talk.reveals, talk.named("ask")) == (["JS"], [])
