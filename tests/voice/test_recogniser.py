import numpy as np
import pytest

from fifthcard.audio.samples import RATE
from fifthcard.hearing import model as models
from fifthcard.hearing.ear import STEP
from fifthcard.hearing.recogniser import Recogniser
from tests.support.sound import hush, spoken


@pytest.mark.parametrize("twice", [False, True])
def test_a_second_hearing_repeats_nothing_and_still_knows_what_a_gap_broke(
    model_path, twice, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    model = models.load(str(models.tuned(model_path)))
    grammar = ["five of spades", "jack of hearts"]
    recogniser = Recogniser(model, grammar, finished=lambda _: True, doubtful=lambda _: twice)

    def hear(*parts):
        sound = np.concatenate([*parts, hush(1.5)])
        results = (recogniser.feed(sound[at : at + STEP]) for at in range(0, len(sound), STEP))
        return [text for heard in results for text, weight in heard if weight > 0.9]

    five, jack = map(spoken, grammar)
    assert hear(hush(3), five) == ["five of spades"]
    recogniser.cut()
    assert hear(hush(0.5), jack) == ["[gap] jack of hearts"]
    recogniser.cut()
    assert hear(five[RATE // 5 :]) == ["[gap] [lost] of spades"]
