"""The settings file, and the folders and streams that any command relies on."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

from fifthcard.errors import BadInput
from fifthcard.setup import settings
from tests.support.product import COMMAND

RELEASED = Path(__file__).parents[1] / "data/settings-0.1.toml"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    settings.path().parent.mkdir(parents=True)
    return settings.path()


def test_the_first_releases_settings_open_whole(file):
    file.write_bytes(RELEASED.read_bytes())
    assert settings.load() == settings.Settings(
        convention="chased",
        model="/models/small",
        input="2",
        output="USB",
        earpiece="Jabra",
        cue="spirits attend",
        hold="tell us now",
        style="dramatic",
        voice="english",
        rate=140,
        ring=1,
        remind_after=10,
        forget_after=45.5,
        step=4,
        suits="shcd",
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rate = 20", "rate must be a whole number from 80 to 400, not 20."),
        ("rate = true", "rate must be a whole number"),
        ("ring = nan", "ring must be a number from 0 to 5, not nan."),
        ("ring = " + "9" * 400, "ring must be a number from 0 to 5"),
        ("input = 1.5", "input must be text in quotes"),
        ('style = "dramtic"', "Did you mean 'dramatic'?"),
        ('recogniser = "Vosc"', "'vosc' is not a recogniser. Did you mean 'vosk'?"),
        ('recognizer = "vosk"', "Did you mean 'recogniser'?"),
        ('cue = "..."', "cue must be a phrase of 1 to 12 words."),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_names_the_file_and_the_cause(file, line, message):
    file.write_text(line)
    with pytest.raises(BadInput) as refusal:
        settings.load()
    assert str(refusal.value).startswith(f"{file}: ")
    assert message in str(refusal.value)


def test_a_folder_of_clips_is_found_from_wherever_the_command_is_run(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in (tmp_path / "mine", file.parent / "theirs"):
        folder.mkdir()
    settings.save({"voice": "mine"})
    monkeypatch.chdir("/")
    assert settings.load().voice == str(tmp_path / "mine")
    file.write_text('voice = "theirs"')
    assert settings.load().voice == str(file.parent / "theirs")


def test_a_failed_save_leaves_the_settings_as_they_were(file):
    file.write_text("rate = 100")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5, before[1]))
    try:
        with pytest.raises(BadInput, match="Cannot save"):
            settings.save({"rate": 200})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (list(file.parent.iterdir()), settings.load().rate) == ([file], 100)


@pytest.mark.parametrize(
    ("kind", "command"), [("config", "settings"), ("data", "stats"), ("data", "voices")]
)
def test_a_folder_that_cannot_be_read_is_named(env, tmp_path, kind, command):
    (folder := tmp_path / kind / "fifthcard").mkdir(parents=True)
    folder.chmod(0)
    # Root reads anything, unless it gives up that right.
    plain_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.getuid() == 0)
    done = subprocess.run([*plain_user, *COMMAND, command], env=env, capture_output=True, text=True)
    folder.chmod(0o700)
    (message,) = done.stderr.splitlines()
    assert (done.returncode, str(folder) in message, "permission" in message) == (2, True, True)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_full_disk_under_the_output_is_named(env, options):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, "replay", "-", *options],
            input=b"5S JH 9C 2D",
            env=env,
            stdout=full,
            stderr=subprocess.PIPE,
        )
    (message,) = done.stderr.decode().splitlines()
    assert (done.returncode, "no space left" in message, "output" in message) == (2, True, True)
