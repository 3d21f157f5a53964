"""The tools that fit and measure hearing."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from benchmarks import corpus, fit_fusion, systems, tapes
from benchmarks.calibration import bands, claims
from fifthcard.hearing.fusion import Roles, fused
from fifthcard.hearing.fusion.candidates import TRAITS
from fifthcard_engine.utterances import Origin, Vocabulary
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.language import Language, language
from fifthcard_grammars.lexicon import Lexicon
from tests.support import sound

TEAM = ("vosk", "parakeet")
LEXICON = Interpreter(language()).lexicon(Vocabulary.SHOW)
READINGS = {
    "vosk": (("ace of spades two of clubs", 0.7), ("eight of spades", 0.3)),
    "parakeet": (("eight of spades two of you", 0.6), ("eight of hearts two of clubs", 0.4)),
}


def example(truth):
    clip = corpus.Clip(None, "club", "rms", "", 0, truth)
    (found,) = fit_fusion.examples(clip, tapes.Tape([(1.0, READINGS)], 2, {}), TEAM, LEXICON)
    return found


def test_the_fit_weighs_readings_as_the_product_does_and_knows_its_slope():
    truth = "eight of spades two of clubs"
    count = len(TRAITS) + 2 * len(fit_fusion.USUAL)
    numbers = np.random.default_rng(0).uniform(0.2, 2, count).round(2)
    fitted = {"fusion": {"vosk_parakeet": fit_fusion.table(numbers, Roles._fields)}}
    lexicon = Lexicon(Language("en", language().tables | fitted), Vocabulary.SHOW)
    taught = example(truth)
    surprise, slope = fit_fusion.surprised(numbers, taught)
    assert np.exp(-surprise) == pytest.approx(dict(fused(READINGS, lexicon))[truth], rel=0.01)
    measured = approx_fprime(numbers, lambda x: fit_fusion.surprised(x, taught)[0])
    assert slope == pytest.approx(measured, abs=1e-4)


def test_a_claim_is_wrong_if_its_card_was_not_named():
    heard = Heard((("ace of spades", 0.95), ("eight of spades", 0.05)), 1.0, Origin.VOICE)
    found = [band for band in bands([*claims([heard], "Eight of spades.")]) if band.claims]
    assert [(band.least, band.wrong) for band in found] == [(0.01, 0), (0.9, 1)]


def test_a_recording_is_heard_once_and_then_scored_from_its_tape(tmp_path, monkeypatch):
    monkeypatch.setattr(tapes, "CACHE", tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    path = sound.write(tmp_path / "round.wav", sound.human_round(), sound.hush(1))
    clip = corpus.Clip(path, "quiet", "human", "9S", 0, "")
    (first,) = systems.measured(clip, ["vosk"]).values()
    monkeypatch.delattr(tapes, "Ear")
    (again,) = systems.measured(clip, ["vosk"]).values()
    assert [card for card, _ in first.outcome.reveals] == ["9S"]
    assert again.outcome == first.outcome
