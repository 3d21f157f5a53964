"""The whole product through Moonshine alone, and through both. Other tests hear with Vosk."""

import numpy as np
import pytest

from benchmarks.equipment import noises
from fifthcard.audio.samples import RATE
from fifthcard_engine import Convention, hidden_card
from fifthcard_grammars.language import language
from tests.support import sound
from tests.support.sound import hush, spoken
from tests.support.talk import cards

ROW = "five of spades, jack of hearts, nine of clubs, two of diamonds"


@pytest.fixture(params=["moonshine", "both"], autouse=True)
def recogniser(request, env, model_paths):
    env["FIFTHCARD_MODEL"] = str(model_paths[request.param])
    return request.param


@pytest.fixture
def recording(tmp_path):
    def make(*script, name="speech"):
        parts = (part for words in script for part in (spoken(words), hush(1.5)))
        return sound.write(tmp_path / f"{name}.wav", hush(0.5), *parts)

    return make


def test_rounds_with_corrections_and_near_misses(cli, recording, tmp_path):
    rest = "nine of clubs, two of diamonds"
    scripts = (
        ["five of spades, queen of hearts", "no, sorry, jack of hearts", rest],
        [f"five of spades, queen of clubs, scratch that, jack of hearts, {rest}"],
        ["The king of Spain asked two of us to play", ROW],
    )
    paths = [recording(*script, name=number) for number, script in enumerate(scripts)]
    person = sound.write(tmp_path / "person.wav", sound.human_round())
    assert cli("replay", *paths, person, "--json").reveals == ["JS", "JS", "JS", "9S"]


def test_a_book_a_knock_music_or_applause_holds_no_card(cli, tmp_path):
    knock = np.random.default_rng(0).uniform(-0.9, 0.9, RATE // 5)
    noise = sound.write(tmp_path / "noise.wav", hush(1), knock, np.zeros(RATE), hush(4), knock)
    book = sorted((sound.HUMANS / "librivox").glob("*.wav"))[:2]
    band = sound.write(tmp_path / "band.wav", noises.music(10, 0), noises.applause(3, 1))
    assert cli("replay", *book, noise, band, "--json", status=1).events == []


def test_a_card_cut_by_lost_sound_is_not_joined_to_the_next(cli, tmp_path):
    first, second = spoken("five of spades"), spoken("jack of hearts")
    rest = spoken("nine of clubs, two of diamonds, king of clubs")
    parts = (first[: np.abs(first).argmax()], np.zeros(RATE), second[len(second) // 2 :], rest)
    path = sound.write(tmp_path / "cut.wav", hush(0.5), *parts, hush(1))
    assert cli("replay", path, "--json", status=1).events[-1]["event"] == "ask"


def test_a_cue_and_a_hold_phrase_even_in_words_that_vosk_lacks(cli, recording):
    patter = "People choose the ace of spades or the queen of hearts"
    path = recording(patter, "wake up Zorbo", ROW, patter, "speak the secret")
    done = cli("replay", path, "--cue", "wake up zorbo", "--hold", "speak the secret", "--json")
    assert (done.reveals, done.events[-1]["event"]) == (["JS"], "reveal")


def test_the_coach(cli, recording):
    drill = ("practice", "read", "--seed", 1, "--json", "--from")
    row = next(e["cards"] for e in cli(*drill, "-", stdin="stop").events if "cards" in e)
    answer = language().card(hidden_card(cards(" ".join(row)), Convention()))
    events = cli(*drill, recording("hint", answer, "stop")).events
    assert "hint" in [event["event"] for event in events]
    assert [event["right"] for event in events if event["event"] == "verdict"] == [True]
    assert (events[-1]["event"], events[-1]["helped"]) == ("summary", 1)


def test_a_trick_with_numbers(cli, recording):
    path = recording("jack of diamonds", "top card", "number twenty seven", "next")
    assert cli("perform", "stebbins", "--from", path, "--json").reveals == ["AC", "AS", "4D"]


@pytest.mark.room
def test_the_soundcheck(room, start, recogniser):
    check = start("soundcheck", "--recogniser", recogniser)
    check.expect("prompt")
    check.expect("prompt")
    room.play(np.concatenate([hush(0.3), sound.human_round() / 2]))
    assert check.expect("soundcheck")["ready"]
    assert any("Moonshine" in str(each) for each in check.named("check"))


@pytest.mark.room
def test_a_live_show_replays_exactly_with_no_model(room, start, cli, env, fault, tmp_path):
    show = start("listen", "--log", tmp_path / "show.log")
    show.expect("ready")
    room.play(sound.human_round())
    assert show.expect("reveal", "ask")["card"] == "9S"
    assert (show.end(), show.errors()) == (0, "")

    del env["FIFTHCARD_MODEL"]
    fault("no-audio-libraries")
    heard = [event | {"source": "show.log"} for event in show.events if event["event"] != "ready"]
    assert cli("replay", "show.log", "--json").events == heard
