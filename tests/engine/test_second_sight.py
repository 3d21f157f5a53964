"""Second sight: a whole signal gives its card, a broken one a request, and talk nothing."""

from random import Random

import pytest

from benchmarks.shows.scripts import dealt, scripts
from fifthcard.screen.state import ScreenState
from fifthcard_engine import DECK, Card, Convention
from fifthcard_engine.inputs import Button, Give, Tap
from fifthcard_grammars.language import language
from fifthcard_grammars.notation import words
from fifthcard_grammars.signals import usual_signals
from tests.support.talk import Talk

CODE = usual_signals(language())
FIVE = "dig deep can you see exactly which card she secretly looked at"
JACK = "stay sharp can you really feel which card she just picked"
BROKEN = FIVE.replace("exactly", "exact")


def sight(**rules):
    return Talk(trick="second-sight", **rules)


def outcome(events):
    return [event.get("card", event["event"]) for event in events]


def test_the_usual_code_is_the_published_one():
    openers = {"C": "concentrate carefully", "H": "here's hoping", "S": "stay sharp"}
    rows = {"somehow guess": "A23", "see exactly": "456", "tell everyone": "789T"}
    columns = ["just picked", "secretly looked", "still holding", "keeps thinking"]
    for suit, opener in (openers | {"D": "dig deep"}).items():
        for row, ranks in (rows | {"really feel": "JQK"}).items():
            for column, rank in zip(columns, ranks, strict=False):
                question = f"{opener}, can you {row} which card she {column}?"
                assert sight().read(question).reveals == [rank + suit]


def test_every_card_is_named_from_its_question():
    talk = sight().read("\n".join(map(CODE.question, DECK)))
    assert outcome(talk.events) == list(map(str, DECK))
    assert talk.events[0] == {
        "event": "reveal",
        "t": None,
        "card": "AC",
        "say": "The ace of clubs.",
    }


def test_a_pause_may_fall_between_any_two_words():
    said = FIVE.split()
    for cut in range(1, len(said) - 1):
        talk = sight()
        assert talk.say(" ".join(said[:cut]), wait=0.5) == []
        assert outcome(talk.say(" ".join(said[cut:]))) == ["5D"]


def test_one_misheard_word_never_gives_another_card():
    coded = sorted({word for phrase in CODE.signs() for word in phrase})
    for card in DECK[::9]:
        said = words(CODE.question(card))
        for at in (n for n, word in enumerate(said) if word in coded):
            for other in {*coded, "[unk]", ""} - {said[at]}:
                events = sight().say(" ".join((*said[:at], other, *said[at + 1 :])), wait=3)
                assert outcome(events) == ["ask"], (said, at, other)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("dig deep my friend and try to see exactly what this lady secretly looked at", "5D"),
        (f"stay sharp everybody {FIVE}", "5D"),
        (f"{FIVE} concentrate carefully and tell everyone", "5D"),
        (f"{JACK} no {FIVE}", "5D"),
        (f"it is not the nine of clubs {FIVE}", "5D"),
        (f"stay sharp {FIVE.replace('deep', 'dip')}", "ask"),
        (f"{FIVE} i mean just picked", "ask"),
        ("dig deep can you somehow guess which card she keeps thinking of", "ask"),
        ("dig deep she secretly looked so see exactly", "ask"),
        ("can you see exactly which card she secretly looked at", "ask"),
        ("dig deep can you see exactly which card she", "ask"),
        ("deep can you really feel which card she just", "ask"),
        ("dig deep", None),
        ("can you tell everyone which card you just picked", None),
        (f"dig deep {'and so on ' * 12} you see exactly what you just picked", None),
    ],
)
def test_what_words_come_to(said, expected):
    assert outcome(sight().say(said, wait=12)) == [expected] * bool(expected)


def test_a_signal_takes_about_ten_seconds_at_most():
    for pause, expected in ((3, ["5D"]), (12, ["ask"])):
        talk = sight()
        assert talk.say("dig deep", wait=pause) == []
        assert outcome(talk.say(FIVE.removeprefix("dig deep"))) == expected


def test_a_pause_for_effect_is_not_interrupted():
    talk = sight()
    assert talk.say("dig deep can you see exactly which card she", wait=4) == []
    assert outcome(talk.say("secretly looked at")) == ["5D"]


@pytest.mark.parametrize(
    ("heard", "expected"),
    [
        ({FIVE: 0.7, BROKEN: 0.3}, "5D"),
        ({FIVE: 0.4, BROKEN: 0.6}, "ask"),
        ({FIVE: 0.8, FIVE.replace("dig deep", "stay sharp"): 0.2}, "ask"),
    ],
)
def test_a_doubtful_signal_is_asked_for_again(heard, expected):
    assert outcome(sight().say(heard)) == [expected]


def test_nothing_of_a_broken_signal_is_carried_into_the_next():
    talk = sight()
    assert talk.say(BROKEN)[0]["say"] == "The picture is cloudy. Ask me once more."
    assert talk.say("see exactly", wait=12) == []
    assert outcome(talk.say(JACK)) == ["JS"]


def test_a_cue_and_a_hold():
    talk = sight(cue="are you ready", hold="name it now")
    assert talk.say(JACK) + talk.say(BROKEN) == []
    assert outcome(talk.say(f"are you ready {JACK}")) == ["awake", "held"]
    assert outcome(talk.say(FIVE)) == ["held"]
    assert outcome(talk.say("name it now")) == ["5D"]
    assert talk.say("say again")[0]["again"]
    assert talk.say(JACK) + talk.say("say again") == []


@pytest.mark.parametrize("objection", ["scratch that", "start over", BROKEN])
def test_a_held_card_can_be_taken_back(objection):
    talk = sight(hold="name it now")
    for said in (JACK, objection, "name it now", FIVE):
        talk.say(said)
    assert talk.reveals == []
    assert outcome(talk.take(Tap(Button.GO, t=talk.t))) == ["5D"]


def test_the_pad_gives_a_card_after_a_countdown_that_a_tap_stops():
    for taps, expected in (([], ["QH"]), ([Tap(Button.UNDO, t=1.0)], [])):
        talk = sight()
        talk.take(Give("shown", (Card.from_code("QH"),), 0.0), *taps)
        talk.wait(5)
        assert talk.reveals == expected


def test_the_phone_sees_a_held_card_before_the_projector_does():
    talk, screen = sight(hold="name it now"), ScreenState(language(), Convention(), lambda: None)
    talk.session.observers.append(screen)
    talk.session.start()
    talk.say(FIVE)
    assert screen.view("performer")["fifth"] == "5D"
    assert "5D" not in str(screen.view("audience"))
    talk.say("name it now")
    assert screen.view("audience")["scene"]["card"] == "5D"


@pytest.mark.thorough
def test_no_talk_in_the_show_scripts_draws_a_word():
    talk, lines = sight(earpiece=True), 0
    for script in scripts(language()):
        for each in dealt(script, language(), Random(0)):
            for line in (*each.before, *each.after):
                talk.wait(line.pause)
                talk.say(line.text, wait=0)
                lines += 1
    assert lines > 10_000
    assert talk.events == []
    assert outcome(talk.say(FIVE)) == ["5D"]
