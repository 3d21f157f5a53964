"""Outputs that stay awake, and listening while the earpiece speaks."""

import random
import time
from contextlib import closing

import numpy as np
import pytest

from benchmarks.equipment.hall import Hall
from benchmarks.equipment.sound import FLITE
from fifthcard.audio.leak import Played, leaks
from fifthcard.audio.microphone import Capture
from fifthcard.audio.player import CLIP_RATE
from fifthcard.audio.samples import RATE, Block, Converter, from_pcm
from fifthcard.speech.clips import Clips
from fifthcard_engine.tricks.five_card.options import BEAT
from fifthcard_grammars.language import language
from fifthcard_grammars.replies import Line
from tests.support.sound import spoken

ROW = "five of spades, jack of hearts, nine of clubs, two of diamonds"
LISTEN = ("listen", "--earpiece", "earpiece", "--read-back", "always")


@pytest.fixture(scope="module")
def clip():
    with closing(Clips(language(), "", 160)) as clips:
        return clips.of(Line(ROW)).sound


@pytest.mark.parametrize("seed", range(12))
def test_a_faint_leak_is_told_from_a_performer_who_says_the_same_words(clip, seed):
    chance = random.Random(seed)
    hall, length = Hall(chance.choice(["quiet", "club"]), chance), chance.randrange(2, 5) * RATE
    room = hall.crowd(length) + np.resize(hall.voice(spoken(ROW, chance.choice(FLITE))), length)
    tinny = np.diff(Converter(CLIP_RATE)(from_pcm(clip)))
    late = np.concatenate([np.zeros(chance.randrange(RATE // 2)), hall.voice(tinny)])[:length]

    def found(sound):
        return leaks(Played(clip, 100.0), [Capture(Block(sound), 100.0)])

    assert (found(room), found(room + late / 4), found(room * 0)) == (False, True, False)


def streams(room, sink):
    sinks = dict(
        line.split()[1::-1] for line in room.control("list", "short", "sinks").splitlines()
    )
    playing = room.control("list", "short", "sink-inputs").splitlines()
    return {line.split()[0] for line in playing if line.split()[1] == sinks[sink]}


def leaks_told(show):
    return [each["part"] for each in show.named("fault")].count("leak")


def leak_into(room):
    room.control("load-module", "module-loopback", "source=ear.monitor", "sink=room")


@pytest.mark.room
def test_each_output_has_a_stream_open_all_through_a_show(room, start):
    show = start("listen", "--no-microphone", "--earpiece", "earpiece")
    show.expect("ready")
    held = {sink: streams(room, sink) for sink in ("room", "ear")}
    with room.taping() as tape:
        show.type("5S JH 9C 2D")
        room.await_quiet(tape)
    assert all(streams(room, sink) & before for sink, before in held.items())
    room.unplug_earpiece()
    show.expect("fault", part="earpiece")
    room.control("load-module", "module-null-sink", "sink_name=ear", "norewinds=1")
    show.expect("recovered", part="earpiece")
    again = streams(room, "ear")
    time.sleep(0.3)
    assert again & streams(room, "ear")


@pytest.mark.room
def test_a_device_that_takes_one_stream_at_a_time_still_speaks(room, start, fault, tmp_path):
    fault(f"exclusive:{tmp_path / 'lock'}")
    show = start("listen", "--no-microphone")
    show.expect("ready")
    with room.taping() as tape:
        show.type("5S JH 9C 2D")
        room.await_quiet(tape)
    assert show.named("fault") == []


@pytest.mark.room
def test_a_correction_is_heard_during_a_read_back_and_the_beat_follows_its_end(
    room, start, cli, tmp_path
):
    show = start(*LISTEN, "--log", tmp_path / "show.log")
    show.expect("ready")
    with room.taping("ear") as private:
        show.type("5S JH 9C 3D")
        show.expect("read_back")
        room.play(spoken("no, the two of diamonds"))
        assert show.expect("read_back", "reveal", "ask")["shown"][-1] == "2D"
        assert show.expect("reveal", "ask")["card"] == "JS"
        since_the_last_word = np.argmax(np.abs(private.samples[::-1]) > 0.01) / RATE
    assert since_the_last_word >= BEAT
    assert (show.end(), leaks_told(show)) == (0, 0)
    assert cli("replay", "show.log", "--json").reveals == ["JS"]


@pytest.mark.room
def test_a_read_back_stops_when_its_row_is_corrected(room, start):
    show = start(*LISTEN, "--no-microphone")
    show.expect("ready")

    def seconds_of_voice(*typed):
        with room.taping("ear") as private:
            for line in typed:
                show.type(line)
                show.expect("read_back")
            show.expect("reveal")
        return np.count_nonzero(np.abs(private.samples) > 0.01) / RATE

    corrected = seconds_of_voice("5S JH 9C 3D", "no, the two of diamonds")
    assert 0.7 < corrected / seconds_of_voice("5D JC 9H 2S") < 1.5


@pytest.mark.room
def test_a_leak_that_nobody_checked_for_is_found_and_never_taken_for_cards(room, start):
    leak_into(room)
    show = start(*LISTEN)
    show.type("5S JH 9C 2D")
    assert show.expect("reveal", "ask")["card"] == "JS"
    assert leaks_told(show) == 1
    assert len(show.named("read_back")) == 1
    assert len(show.named("card", "drop", "ignored")) == 4


@pytest.mark.room
@pytest.mark.parametrize(("leak", "grade"), [(True, "warning"), (False, "ok")])
def test_the_soundcheck_finds_a_leak_and_saves_it(room, cli, leak, grade):
    if leak:
        leak_into(room)
    check = cli("soundcheck", "--earpiece", "earpiece", "--wait", 1, "--save", "--json", status=1)
    assert [each["grade"] for each in check.events if each.get("name") == "leak"] == [grade]
    assert cli("settings", "--json").events[0]["leak"] is leak
