"""Whole acts in the room: a real microphone stream, loudspeaker, earpiece and terminal."""

import json
import os
import pty
import subprocess
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

from benchmarks.equipment.models import CACHE
from fifthcard_engine import DECK
from fifthcard_grammars.language import language
from tests.support import sound
from tests.support.product import COMMAND
from tests.support.sound import hush, spoken
from tests.support.voices import piper_voice

pytestmark = pytest.mark.room
ACT = Path(__file__).parents[1] / "data/stage-act/stage.toml"
CARDS = [f"the {language().card(card)}" for card in DECK]
LONGEST_PAUSE = 2.0  # Seconds, within any line of that act.


def outlast_any_pause(tape):
    while np.abs(tape.samples[-round(LONGEST_PAUSE * sound.RATE) :]).max() > 0.01:
        time.sleep(0.05)


def test_a_stage_act_from_first_trick_to_last_with_no_key(
    room, env, start, cli, plain_model, tmp_path
):
    env["XDG_CACHE_HOME"] = str(CACHE / "clips")  # Rendering it all takes minutes, once.
    act = (ACT, "--voice", piper_voice())
    subprocess.run([*COMMAND, "perform", *act, "--check"], env=env, check=True, timeout=900)
    show = start("perform", *act, "--log", tmp_path / "act.log")
    show.expect("trick", number=1)

    def exchange(words, *awaited, **fields):
        room.play(np.concatenate([hush(0.3), spoken(words) if isinstance(words, str) else words]))
        with room.taping() as tape:
            event = show.expect(*awaited, **fields)
            if "say" in event:
                room.await_quiet(tape)
            if event["event"] == "reveal":
                outlast_any_pause(tape)
        return sound.recognised(plain_model, tape.samples, CARDS)

    first_row = "five of spades, jack of hearts, nine of clubs, two of diamonds"
    for row, card in ((first_row, "jack of spades"), (sound.human_round(), "nine of spades")):
        exchange("spirits attend", "awake")
        assert card in exchange(row, "reveal")
    exchange("and now something harder", "prompt")
    exchange("seven of diamonds", "bottom", card="7D")
    exchange("number twelve", "held")
    assert "six of spades" in exchange("tell us now", "reveal")
    exchange("and now something harder", "step", step=1)
    for step in range(2, 6):
        exchange("next", "step", step=step)

    workers = [each.cmdline()[-1] for each in psutil.Process(show.process.pid).children()]
    assert workers and not any("synthesisers" in worker for worker in workers)
    assert (show.end(), show.errors()) == (0, "")
    assert [event["card"] for event in show.named("reveal")] == ["JS", "9S", "6S"]
    live = [event | {"source": "act.log"} for event in show.events[1:] if "part" not in event]
    assert cli("replay", "act.log", "--json").events == live


def test_a_covert_card_never_reaches_the_loudspeaker(room, start, plain_model):
    show = start("listen", "--covert", "--earpiece", "earpiece", "--no-microphone")
    show.expect("ready")
    with room.taping() as public:
        with room.taping("ear") as private:
            show.type("5S JH 9C 2D")
            room.await_quiet(private)
        room.unplug_earpiece()
        show.expect("fault", part="earpiece")
        show.type("8S 4C 7H TC")
        assert show.expect("reveal", card="9S")["private"]
        time.sleep(2)
    assert "jack of spades" in sound.recognised(plain_model, private.samples, CARDS)
    assert not public.samples.any()


def test_a_clicker_at_a_real_terminal_moves_through_an_act(env):
    ours, theirs = pty.openpty()
    command = [
        *COMMAND,
        "perform",
        ACT,
        "--no-microphone",
        "--silent",
        "--json",
    ]
    with subprocess.Popen(command, env=env, stdin=theirs, stdout=subprocess.PIPE) as show:
        try:
            events = map(json.loads, show.stdout)
            for keys, wanted in (
                ("", {"event": "trick", "number": 1}),
                ("\x1b[6~", {"event": "awake"}),
                ("\x1b[C", {"event": "trick", "number": 2}),
                ("7D\r12\r", {"event": "held"}),
                ("\x1b[6~", {"event": "reveal", "card": "6S"}),
                ("\x1b[6~\x1b[6~", {"event": "step", "step": 2}),
                ("\x1b[5~\x1b[5~", {"event": "trick", "number": 2}),
                (".", {"event": "paused"}),
            ):
                os.write(ours, keys.encode())
                assert any(wanted.items() <= event.items() for event in events)
        finally:
            show.kill()
