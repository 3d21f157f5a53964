from unittest.mock import Mock

import numpy as np
import pytest

from fifthcard.audio.samples import RATE, Block
from fifthcard.hearing.ear import Ear
from fifthcard.hearing.recognisers.vosk import model as models
from fifthcard.hearing.recognisers.vosk.recogniser import VoskRecogniser
from fifthcard.hearing.steps import STEP, Steps
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.interpreter import Interpreter
from fifthcard_grammars.language import language
from tests.support.sound import hush, spoken


@pytest.mark.parametrize("twice", [False, True])
def test_a_second_hearing_repeats_nothing_and_still_knows_what_a_gap_broke(
    model_path, twice, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    model = models.load(str(models.tuned(model_path)))
    grammar = ["five of spades", "jack of hearts"]
    recogniser, steps = VoskRecogniser(model, grammar, doubtful=lambda _: twice), Steps()

    def hear(*parts):
        sound = np.concatenate([*parts, hush(0.6)])
        for samples in sound[: len(sound) // STEP * STEP].reshape(-1, STEP):
            recogniser.feed(*steps(samples, may_rest=False))
        return [text for text, weight in recogniser.close() if weight > 0.9]

    five, jack = map(spoken, grammar)
    assert hear(hush(3), five) == ["five of spades"]
    recogniser.cut()
    assert hear(hush(0.5), jack) == ["[gap] jack of hearts"]
    recogniser.cut()
    assert hear(five[RATE // 5 :]) == ["[gap] [lost] of spades"]


def test_a_sound_that_may_be_a_voice_holds_the_timers_but_not_for_ever():
    deaf = Mock(begun=False, silent_for=1.0, partial="")
    models = {"deaf": Mock(**{"recogniser.return_value": deaf})}
    ear = Ear(models, Interpreter(language()), lambda: Vocabulary.SHOW)
    voice = spoken("no no that is not the card I read, please do not go on with it", "slt")
    silences = [each.t for each in ear.hear(Block(np.concatenate([hush(2), voice])))]
    assert [t for t in silences if 2.8 < t < 5] == []
    assert [t for t in silences if t > 5.6] != []
