"""Windows and macOS, as far as Linux can stand in: our real code over made-up system libraries."""

import os
import sys
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from fifthcard.audio.devices import find, listed, sound_worker
from fifthcard.audio.player import Player
from fifthcard.errors import Missing
from fifthcard.hearing.recognisers.vosk import model as vosk
from fifthcard.speech.clips import Clips
from fifthcard.speech.sounds import silence
from fifthcard.speech.synthesisers import system
from fifthcard.speech.voice import Voice
from fifthcard.system.worker import Worker
from fifthcard_engine.events import Audience
from fifthcard_grammars.language import language
from fifthcard_grammars.replies import Line

SPEAKERS = "Speakers (Realtek High Definition Audio)"
HEADSET = "Headphones (Jabra Evolve2 65 USB Stereo)"
MICROPHONE = "Microphone (Wireless Lavalier USB Receiver)"


@pytest.fixture
def plug(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1] / "support/faults/windows"))
    monkeypatch.setenv("TEST_DEVICES", str(tmp_path / "devices"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "played").touch()
    return lambda *names: (tmp_path / "devices").write_text("\n".join(names))


def test_each_device_is_listed_once_under_its_whole_name(plug):
    plug(SPEAKERS, HEADSET, MICROPHONE)
    with closing(sound_worker()) as worker:
        assert [each.name for each in listed(worker)] == [MICROPHONE, SPEAKERS, HEADSET]
        for direction, wanted, name in [
            ("input", "USB", MICROPHONE),
            ("output", "", SPEAKERS),
            ("output", HEADSET[:31], HEADSET),
            ("output", "1", HEADSET),  # A number that was saved when MME's were listed.
        ]:
            worker.send("list")
            device = find(worker, direction, wanted)
            assert (device.name, device.host) == (name, "Windows WASAPI")


def test_a_name_is_found_whichever_apostrophe_it_has(plug):
    plug(SPEAKERS, name := "Anna\u2019s AirPods")
    with closing(Player("anna's")) as earpiece:
        assert earpiece.open().name == name


def test_a_lost_earpiece_never_moves_a_secret_to_the_loudspeaker(plug, tmp_path):
    plug(HEADSET, SPEAKERS)
    loudspeaker, earpiece, faults = Player("Realtek"), Player("Jabra"), []
    loudspeaker.open()
    earpiece.open()
    with closing(Voice(Clips(language(), "", 400), loudspeaker, earpiece, faults.append)) as voice:
        for plugged in ([HEADSET, SPEAKERS], [SPEAKERS], [SPEAKERS, HEADSET]):
            plug(*plugged)
            voice.say(Line("Ace.", Audience.SECRET))
            voice.say(Line("Yes.", Audience.PRIVATE))
            voice.finish()
    assert (tmp_path / "played").read_text().splitlines() == [HEADSET] * 4
    assert [(each.part, each.over) for each in faults] == [("earpiece", False), ("earpiece", True)]


def test_a_device_is_not_mistaken_for_its_twin(plug):
    plug("USB Audio", "USB Audio")
    with closing(Player("USB Audio (2")) as earpiece:
        earpiece.open()
        plug("USB Audio")
        with pytest.raises(Missing):
            earpiece.play(silence(0.01))


def test_a_worker_leaves_standard_input_free_for_its_libraries():
    with closing(Worker("fifthcard.speech.synthesisers.system")) as worker:
        assert worker.ask("start", "", 160, "en", timeout=30)
        assert Path(f"/proc/{worker._process.pid}/fd/0").readlink() == Path(os.devnull)


def test_loading_under_an_accented_name_is_over_before_the_show_opens_a_file(
    model_path, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "José"))
    monkeypatch.setattr(vosk, "sys", SimpleNamespace(platform="win32"))
    visited, chdir, here = [], os.chdir, Path.cwd()
    monkeypatch.setattr(os, "chdir", lambda folder: (visited.append(Path(folder)), chdir(folder)))
    in_background = vosk.prepare(model_path)
    assert ("José" in visited[0].parts, visited[1:]) == (True, [here])
    assert in_background().kaldi
    assert len(visited) == 2


@pytest.fixture
def sapi(monkeypatch):
    """Put pyttsx3's real Windows driver over a made-up speech service, and return that."""
    import pyttsx3

    def token(name, language):
        attributes = {"Language": language, "Gender": "Female"}
        return SimpleNamespace(Id=name, GetDescription=lambda: name, GetAttribute=attributes.get)

    service, com = MagicMock(), MagicMock()
    service.Voice = token("Zira", "409")
    service.GetVoices.return_value = [service.Voice, token("Ivy", "809;9"), token("Odd", None)]
    com.client.CreateObject.return_value = service
    made_up = {
        "comtypes": com,
        "comtypes.client": com.client,
        "comtypes.gen": com,
        "pythoncom": com,
    }
    for name, module in made_up.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(pyttsx3, "init", lambda: pyttsx3.Engine("sapi5"))
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="win32"))
    system._engine.cache_clear()
    yield service
    del sys.modules["pyttsx3.drivers.sapi5"]
    system._engine.cache_clear()


def test_one_odd_windows_voice_does_not_hide_the_others(sapi):
    assert [(name, language) for _, name, language in system._voices()] == [
        ("Zira", "en_US"),
        ("Ivy", "en_GB"),
        ("Odd", ""),
    ]


def test_one_windows_process_says_many_sentences(sapi):
    def speak():
        system._start("ivy", 160, "en")
        for sentence in ("One.", "Two.", "Three."):
            system._save(sentence, "clip.wav")

    (speaking := threading.Thread(target=speak, daemon=True)).start()
    speaking.join(10)
    assert [call.args[0] for call in sapi.Speak.call_args_list] == ["One.", "Two.", "Three."]
    assert sapi.Voice.Id == "Ivy"


def test_the_cause_of_a_windows_voice_failing_is_kept(sapi):
    sapi.Speak.side_effect = OSError("the voice's licence has expired")
    with pytest.raises(OSError, match="licence has expired"):
        system._save("One.", "clip.wav")
