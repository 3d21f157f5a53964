"""Which recognisers hear, and which are downloaded."""

import os
import shutil
from contextlib import closing
from importlib.resources import files

import pytest

from fifthcard.hearing import choice
from fifthcard.hearing.recognisers import parakeet
from fifthcard_grammars.language import language
from tests.support.hub import Hub, moonshine_files

RECORDING = files("fifthcard") / "demo/round.opus"


@pytest.fixture
def install(env, tmp_path, monkeypatch, model_path, moonshine_path, parakeet_path):
    """Put models in a new user's store, as folders of links to the real files."""
    paths = {"vosk": model_path, "moonshine": moonshine_path, "parakeet": parakeet_path}
    del env["FIFTHCARD_MODEL"]
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, env[name])

    def link(*names):
        for name in names:
            folder = tmp_path / "data/fifthcard/models" / paths[name].name
            shutil.copytree(paths[name], folder, copy_function=os.symlink)
        return folder

    return link


@pytest.fixture
def hub(env, moonshine_path):
    with closing(Hub(moonshine_files(moonshine_path))) as hub:
        env.update(hub.env)
        yield hub


@pytest.mark.parametrize(
    ("installed", "asked", "used"),
    [
        ("vosk moonshine parakeet", "", "vosk parakeet"),
        ("vosk moonshine parakeet", "both", "vosk parakeet"),
        ("vosk moonshine parakeet", "parakeet", "parakeet"),
        ("vosk moonshine parakeet", "moonshine", "moonshine"),
        ("vosk moonshine", "both", "vosk moonshine"),
        ("moonshine parakeet", "", "parakeet"),
    ],
)
def test_vosk_leads_and_its_partner_is_the_best_installed(install, installed, asked, used):
    install(*installed.split())
    assert [each.kind.name for each in choice.present(language(), "", asked)] == used.split()


def test_the_demo_keeps_to_the_small_models(cli, install):
    install("vosk", "moonshine", "parakeet")
    assert "heard with Vosk and Moonshine." in cli("demo").stdout


def test_only_asking_for_it_by_name_fetches_parakeet(cli, install, hub):
    install("vosk")
    assert "can hear with Vosk and Moonshine." in cli("model", "install").stdout
    said = cli("replay", RECORDING, "--recogniser", "parakeet", status=3).stderr
    assert "Run `fifthcard model install --recogniser parakeet`" in said
    assert "install --recogniser parakeet`" in cli("soundcheck", status=3).stdout
    assert not [line for line in hub.requests if parakeet.REPOSITORY in line]


def test_a_damaged_parakeet_gives_way_to_moonshine(cli, install):
    encoder = install("vosk", "moonshine", "parakeet") / "encoder.onnx"
    encoder.unlink()
    encoder.write_bytes(b"damaged")
    done = cli("replay", RECORDING, "--json")
    assert done.reveals == ["JS"]
    assert "`fifthcard model install --recogniser parakeet`" in done.stderr
    assert "Going on with Vosk and Moonshine." in done.stderr


def test_parakeets_own_files_are_checked_before_they_are_converted(cli, tmp_path):
    (tmp_path / "fetched").mkdir()
    for file in parakeet.FILES:
        (tmp_path / "fetched" / file.name).write_text("cut short")
    assert "is damaged in" in cli("model", "install", "fetched", status=3).stderr
