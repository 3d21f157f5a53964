"""The course with real speech: the recogniser on the way in, the synthesiser on the way out."""

import numpy as np
import pytest

from tests.support import sound
from tests.support.pupil import Sitting
from tests.support.sound import hush, spoken


@pytest.fixture
def heard(cli, tmp_path):
    def run(lines, *options):
        turns = [part for line in lines for part in (spoken(line), hush(1.5))]
        path = sound.write(tmp_path / "pupil.wav", hush(0.5), *turns)
        return cli("practice", "course", "--seed", 1, "--from", path, "--json", *options).events

    return run


def answers(count, **place):
    sitting, said = Sitting("course", **place), []
    for _ in range(count):
        said.append(sitting.right)
        sitting.answer()
    return said


def test_a_lesson_is_passed_by_voice_and_the_next_takes_cards_and_numbers(heard):
    events = heard(answers(16))
    assert [each["right"] for each in events if each["event"] == "verdict"] == [True] * 16
    assert [each["lesson"] for each in events if each["event"] == "lesson"] == ["pair", "clock"]
    assert {"ahead", "gap"} < {each.get("kind") for each in events}


def test_the_coin_and_the_jokers_are_heard(heard):
    said = answers(9, code="coin", lesson="read")
    events = heard(said, "--convention", "coin", "--lesson", "read")
    assert [each["right"] for each in events if each["event"] == "verdict"] == [True] * 9
    assert {"joker", "heads", "tails"} < {*" ".join(said).split()}


@pytest.mark.parametrize("lesson", ["sort", "number"])
def test_a_beginners_words_are_heard(heard, lesson):
    asking = ["I'm not sure", "why", "what is a suit", "dunno"]
    events = heard(["help", "slower", "faster", "I don't know", *asking], "--lesson", lesson)
    replies = [each["event"] for each in events[2:] if each["event"] != "question"]
    assert replies == [
        *("help", "pace", "pace", "verdict"),
        *("verdict", "why", "definition", "verdict", "summary"),
    ]


@pytest.mark.room
def test_slower_slows_the_voice(room, start):
    def sounding(*commands):
        with room.taping() as tape:
            for command in commands:
                coach.type(command)
            coach.type("repeat")  # Typing cuts off whatever was being said.
            room.await_quiet(tape)
        return np.count_nonzero(np.abs(tape.samples) > 0.01)

    coach = start("practice", "deck", "--no-microphone", "--seed", 1, "--rate", 300)
    usual = sounding()
    assert sounding("slower", "slower", "slower") > 1.4 * usual
