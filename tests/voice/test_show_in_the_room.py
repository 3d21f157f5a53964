"""A whole scripted show, in two voices, through a real microphone stream and loudspeaker."""

from random import Random

import numpy as np
import pytest

from benchmarks.shows.scripts import dealt, read
from fifthcard_engine import DECK
from fifthcard_grammars.language import language
from tests.support import sound

pytestmark = pytest.mark.room
CARDS = [f"the {language().card(card)}" for card in DECK]
VOICES = {"P": "slt", "S": "rms"}
SCRIPT = """show hold="tell us now"
round
0.3 P Good evening. Take any five cards.
0.9 P We have the {a}, then the {xb}.
0.9 P No, sorry, the {b}.
0.9 P Then the {c}, and finally the {d}.
0.9 P Would anyone like to guess?
0.9 S Is it the {g}?
0.9 P No pressure. Tell us now.
REVEAL
0.3 S Yes, it is the {h}!
round
0.9 P Once more. You read them this time.
0.9 S The {a}, the {b}, the {c}, the {d}.
0.9 P And what do you think it is?
0.9 S I think it is the {k}.
0.9 P Tell us now.
REVEAL
"""


def test_a_show_with_a_hold_guesses_and_a_correction(
    room, start, plain_model, model_paths, tmp_path
):
    (path := tmp_path / "show.txt").write_text(SCRIPT)
    (script,) = read(path)
    show = start("listen", "--hold", script.options["hold"], "--model", model_paths["both"])
    show.expect("ready")

    def say(lines):
        for line in lines:
            speech = sound.spoken(line.text, VOICES[line.speaker])
            room.play(np.concatenate([sound.hush(line.pause), speech]))

    for this in dealt(script, language(), Random(1)):
        say(this.before)
        with room.taping() as tape:
            show.expect("reveal", card=str(this.cards["h"]), shown=list(map(str, this.row)))
            room.await_quiet(tape)
        assert language().card(this.cards["h"]) in sound.recognised(
            plain_model, tape.samples, CARDS
        )
        say(this.after)
    assert (show.end(), show.errors()) == (0, "")
    assert [event["event"] for event in show.events if "say" in event] == ["reveal", "reveal"]
