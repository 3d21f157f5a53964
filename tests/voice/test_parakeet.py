"""Parakeet's networks against their reference, and the product through it."""

import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

from benchmarks.equipment import noises
from benchmarks.equipment.hall import Hall
from benchmarks.product import models
from fifthcard.audio.samples import Block
from fifthcard.hearing.ear import Ear
from fifthcard.hearing.recognisers import Unusable
from fifthcard.hearing.recognisers.parakeet import model
from fifthcard.hearing.recognisers.parakeet.network import Decoding, Network
from fifthcard.hearing.recognisers.parakeet.sizes import BLANK
from fifthcard.hearing.recognisers.parakeet.spectra import spectra
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.language import language
from fifthcard_grammars.spellings import spelt_out
from tests.support import sound
from tests.support.sound import hush, spoken

REFERENCE = json.loads((Path(__file__).parents[1] / "data/parakeet.json").read_text())


def test_the_prepared_networks_agree_with_the_reference(parakeet_path):
    network = Network(*(parakeet_path / name for name in model.NETWORKS))
    speech = sound.read(sound.HUMANS / "cards/005.wav")
    assert np.allclose(spectra(speech)[::50, ::16], REFERENCE["spectra[::50, ::16]"], atol=0.002)

    # Rounding, which differs between processors, can move a token to the next frame. So a few
    # frames may be far out, and the others must be close.
    frames, expected = network.frames(speech), np.array(REFERENCE["frames[::6, ::40]"])
    errors = np.linalg.norm(frames[::6, ::40] - expected, axis=1) / np.linalg.norm(expected, axis=1)
    assert np.median(errors) < 0.1

    decoding, text, errors = Decoding(network), (), []
    for frame, token, chance, duration, its in REFERENCE["frame, token, chance, duration, chance"]:
        (tokens,), (durations,) = decoding.chances(frames[frame], [text])
        errors.append(max(abs(tokens[token] - chance), abs(durations[duration] - its)))
        text += () if token == BLANK else (token,)
    assert np.quantile(errors, 2 / 3) < 0.08


def test_weights_that_are_cut_short_are_refused(tmp_path):
    (tmp_path / model.WEIGHTS).write_bytes(b"\x40" + bytes(20))
    with pytest.raises(Unusable, match="damaged"):
        model.convert(tmp_path, tmp_path)


def test_numbers_in_digits_are_spelt_out():
    heard = spelt_out(" the 2nd is the  10 of clubs at 27 ", language())
    assert heard == "the second is the ten of clubs at twenty seven"


def test_alone_it_runs_a_show_and_a_trick_with_numbers(cli, env, parakeet_path, tmp_path):
    env["FIFTHCARD_MODEL"] = str(parakeet_path)
    alone = ("--recogniser", "parakeet", "--json")
    person = sound.write(tmp_path / "person.wav", sound.human_round())
    band = sound.write(tmp_path / "band.wav", noises.music(4, 0), noises.applause(2, 1))
    events = cli("replay", band, person, *alone, status=1).events
    assert {event["source"] for event in events} == {str(person)}
    assert events[-1]["card"] == "9S"
    parts = (hush(0.5), spoken("jack of diamonds"), hush(1.5), spoken("number twenty seven"))
    path = sound.write(tmp_path / "stack.wav", *parts, hush(1.5))
    assert cli("perform", "stebbins", "--from", path, *alone).reveals == ["AS"]


def utterances(speech, *recognisers):
    ear = Ear(models(*recognisers), Interpreter(language()), lambda: Vocabulary.SHOW)
    return [each.text for each in ear.hear(Block(speech)) if isinstance(each, Heard)]


def test_as_vosks_partner_it_gives_talk_its_true_words():
    breaths = ["the king of spain borrowed my umbrella", "a lovely queen of hearts"]
    speech = np.concatenate(
        [part for each in breaths for part in (hush(0.8), spoken(each), hush(1))]
    )
    assert utterances(speech, "vosk", "parakeet") == breaths


def test_words_that_vosk_lacks_are_no_pause():
    line = "my grandmother's extraordinary photographic memory produced the two of diamonds"
    speech = np.concatenate([hush(0.8), spoken(line), hush(1)])
    assert utterances(speech, "vosk", "parakeet") == [line]


def test_talk_between_cards_in_a_club_is_not_skipped():
    talk = ["lock it in", "and you make sure i don't goof", "let's begin", "who is next"]
    breaths = [line for each in talk for line in ("four of clubs", each)]
    hall = Hall("club", Random(0))
    wet = np.concatenate([hush(1), *(hall.voice(spoken(each, "awb")) for each in breaths), hush(1)])
    heard = utterances(wet + hall.crowd(len(wet)), "parakeet")
    assert len(heard) == len(breaths)
    assert all(
        {*said.split()} & {*words.split()} for said, words in zip(breaths, heard, strict=True)
    )
