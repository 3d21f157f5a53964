"""The synthesisers, with real voices, heard by the real recogniser."""

import json
import os
import pty
import subprocess
import threading
import tomllib
from contextlib import closing, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import psutil
import pytest
from typer.testing import CliRunner

from fifthcard.audio.player import CLIP_RATE
from fifthcard.audio.samples import Converter, from_pcm
from fifthcard.cli.voices import voices
from fifthcard.errors import BadInput, Missing
from fifthcard.speech import script
from fifthcard.speech.clips import Clips
from fifthcard_engine.cards import DECK
from fifthcard_grammars.language import language
from fifthcard_grammars.replies import Line
from tests.support import sound
from tests.support.product import COMMAND
from tests.support.sound import hush, spoken
from tests.support.voices import NAME, piper_voice

CARDS = [f"the {language().card(card)}" for card in DECK]


@pytest.fixture(scope="module")
def natural():
    return piper_voice()


@pytest.fixture(autouse=True)
def new_user(natural, model_path, tmp_path, monkeypatch):
    for kind in ("CACHE", "CONFIG", "DATA"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind))


@pytest.fixture
def heard(plain_model):
    def hear(speech, phrases=CARDS):
        samples = Converter(CLIP_RATE)(from_pcm(speech.sound))
        return sound.recognised(
            plain_model, np.concatenate([hush(0.3), samples, hush(0.3)]), phrases
        )

    return hear


def run(*arguments):
    return CliRunner().invoke(voices, list(map(str, arguments)), catch_exceptions=False)


def printed(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def test_a_piper_reveal_is_recognised_as_the_right_card(natural, heard):
    with closing(Clips(language(), str(natural), 160)) as clips:
        for card in CARDS[::4]:
            assert card.removeprefix("the ") in heard(clips.of(Line(f"{card.capitalize()}.")))


def test_a_show_reveals_in_the_piper_voice(natural, cli, plain_model, tmp_path):
    cli("replay", "-", "--voice", natural, "--save-speech", "said.wav", stdin="5S JH 9C 2D")
    said = np.concatenate([hush(0.3), sound.read(tmp_path / "said.wav")])
    assert "jack of spades" in sound.recognised(plain_model, said, CARDS)


@pytest.mark.room
def test_a_sample_is_heard_in_the_room(natural, room, cli, plain_model):
    with room.taping() as tape:
        shown = cli("voices", "sample", natural).stdout
    (card,) = [card.removeprefix("the ") for card in CARDS if card in shown.lower()]
    assert card in sound.recognised(plain_model, tape.samples, CARDS)


@pytest.mark.room
def test_the_system_voice_takes_over_from_one_that_fails(natural, room, start, tmp_path):
    for suffix in ("", ".json"):
        (tmp_path / f"mine.onnx{suffix}").symlink_to(f"{natural}{suffix}")
    with room.taping() as tape:
        options = ("--no-microphone", "--seed", 1, "--rate", 300)
        coach = start("practice", "read", *options, "--voice", tmp_path / "mine.onnx")
        room.await_quiet(tape)
        (tmp_path / "mine.onnx").unlink()
        coach.worker("speech.synthesisers.piper").kill()
        coach.type("skip")
        assert "mine" in coach.expect("fault", part="voice")["message"]
        assert "system voice" in coach.expect("recovered", part="voice")["message"]
        room.await_quiet(tape)
    assert coach.end() == 0


@pytest.mark.room
def test_a_progress_bar_is_shown_the_first_time_only(room, env, tmp_path):
    env.update(XDG_CACHE_HOME=str(tmp_path / "unused"), TERM="xterm")

    def shown():
        ours, theirs = pty.openpty()
        command, none = [*COMMAND, "listen", "--no-microphone"], subprocess.DEVNULL
        with subprocess.Popen(command, env=env, stdin=none, stdout=none, stderr=theirs) as show:
            os.close(theirs)
            drawn = b""
            with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
                while more := terminal.read(4096):
                    drawn += more
        assert show.returncode == 0, drawn
        return b"Preparing the voice" in drawn and b"%" in drawn

    assert (shown(), shown()) == (True, False)


def test_each_voice_has_its_own_clips_and_needs_no_synthesiser_once_they_are_cached(natural):
    def prepared(voice, rate=160):
        with closing(Clips(language(), voice, rate)) as clips:
            before = set(psutil.Process().children())
            clips.prepare([line := Line("The ace of clubs.")])
            return clips.of(line).sound, bool(set(psutil.Process().children()) - before)

    (system, _), (piper, started), (slow, _) = map(
        prepared, ["", *[str(natural)] * 2], [160, 160, 80]
    )
    assert (started, piper != system, len(slow) > 1.3 * len(piper)) == (True, True, True)
    assert prepared(str(natural)) == (piper, False)
    assert prepared("") == (system, False)


def test_good_english_voices_come_first():
    listed = printed()
    assert [each["synthesiser"] for each in listed[:4]] == ["piper"] * 3 + ["system"]
    english = [each["name"].startswith("English") for each in listed[3:]]
    assert english[0] and english == sorted(english, reverse=True)


def test_a_voice_is_installed_with_its_licence_shown(natural, tmp_path, monkeypatch, heard):
    with pytest.raises(Missing, match=f"fifthcard voices install {NAME}"):
        Clips(language(), NAME, 160)
    with pytest.raises(BadInput, match=f"Did you mean '{NAME}'"):
        run("install", "en_us-ljspeach")
    hub = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        with pytest.raises(Missing, match=r"error 404.*\.onnx file"):
            run("install", NAME)
        folder = tmp_path / "rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"
        folder.parent.mkdir(parents=True)
        folder.symlink_to(natural.parent)
        assert "Licence: public domain" in run("install", NAME).stdout
        server.shutdown()
    assert [each["id"] for each in printed()[:3] if each["installed"]] == [NAME]
    with closing(Clips(language(), NAME, 160)) as clips:
        assert "queen of hearts" in heard(clips.of(Line("The queen of hearts.")))


def test_a_damaged_voice_is_named_before_the_show(tmp_path):
    for name in ("mine.onnx", "mine.onnx.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(Missing, match="The voice mine failed"):
        Clips(language(), str(tmp_path / "mine.onnx"), 160).prepare([Line("Hello.")])


def test_a_folder_of_clips_is_spoken_and_the_system_voice_says_what_it_lacks(tmp_path, heard):
    (folder := tmp_path / "mine").mkdir()
    everything = printed("missing", folder)
    assert {"file": "the-five-of-spades.wav", "say": "The five of spades."} in everything
    sound.write(folder / "The Five of Spades.WAV", hush(2), spoken("the five of spades") / 20)
    sound.write(folder / "it's.wav", spoken("it's"))
    (folder / "._it's.wav").write_text("macOS leaves these on a memory stick")
    assert len(printed("missing", folder)) == len(everything) - 1

    lines = [Line("It\u2019s the five of spades!"), Line("The two of clubs.")]
    with (
        closing(Clips(language(), str(folder), 160)) as clips,
        closing(Clips(language(), "", 160)) as system,
    ):
        assert clips.missing(lines) == ["The two of clubs."]
        clips.prepare(lines)
        assert heard(clips.of(lines[0]), [*CARDS, "it's"]) == "it's the five of spades"
        assert len(clips.of(lines[0]).sound) < 2 * CLIP_RATE * 2.5
        assert clips.of(lines[1]) == system.of(lines[1])


def test_a_clip_that_is_recorded_again_replaces_the_cached_one(tmp_path, heard):
    line = Line("The ace of hearts.")
    for words in ("the two of clubs", "the ace of hearts"):
        sound.write(tmp_path / "the-ace-of-hearts.wav", spoken(words))
        with closing(Clips(language(), str(tmp_path), 160)) as clips:
            clips.prepare([line])
            assert heard(clips.of(line)) == words
    sound.write(tmp_path / "the-ace-of-hearts.wav", 0 * hush(1))
    with pytest.raises(BadInput, match=r"the-ace-of-hearts\.wav is silent"):
        Clips(language(), str(tmp_path), 160).prepare([line])


def test_spoilt_clips_count_as_missing_and_misnamed_ones_are_named(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    everything = printed("missing", folder)
    (folder / "the-ace-of-clubs.wav").touch()
    sound.write(folder / "the-two-of-clubs.wav", 0 * hush(1))
    sound.write(folder / "the-six-of-clubs.wav", hush(1)[:0])
    for name in ("the-five-of-spaeds.wav", "the-ten-of-clubs.wav.txt", "of-hearts.wav"):
        sound.write(tmp_path / "said.wav", spoken("of hearts")).rename(folder / name)
    assert printed("missing", folder) == everything
    told = " ".join(run("missing", folder).stderr.split())
    assert "the-ace-of-clubs.wav is empty" in told
    assert "the-two-of-clubs.wav is silent" in told
    assert "spaeds.wav is unused" in told and "Did you mean the-five-of-spades.wav?" in told
    assert told.count("is unused") == 2


def test_marks_of_emphasis_are_silent(natural):
    act = Path(__file__).parents[1] / "data/acts/emphasis.toml"
    marked = tomllib.loads(act.read_text("utf-8"))["lines"]["reveal"].format(card="_ace_")
    assert script.texts([Line(marked)]) == ["I can\u2019t be wrong.", "The ace."]
    with closing(Clips(language(), str(natural), 160)) as clips:
        said, plain = (clips.of(Line(text)).sound for text in ("**Never.**", "Never."))
    assert len(said) < 2 * len(plain)


def test_piper_speaks_from_a_folder_whose_path_its_espeak_cannot_open(
    natural, heard, tmp_path, monkeypatch
):
    """An accent stops it only on Windows, but a long path does so everywhere."""
    (folder := tmp_path / ("José" * 40) / ("é" * 100)).mkdir(parents=True)
    (folder / "piper").symlink_to(Path(find_spec("piper").origin).parent)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    with closing(Clips(language(), str(natural), 160)) as clips:
        assert "queen of hearts" in heard(clips.of(Line("The queen of hearts.")))
