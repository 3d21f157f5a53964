import os
import shutil
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace

import pytest

from fifthcard.hearing.recognisers import vosk
from fifthcard.hearing.recognisers.vosk import model as vosk_model
from tests.support import sound
from tests.support.hub import Hub, moonshine_files


@pytest.fixture(scope="module")
def archive(tmp_path_factory, model_path):
    base = tmp_path_factory.mktemp("served") / vosk.DEFAULT
    return Path(shutil.make_archive(base, "zip", model_path.parent, model_path.name))


@pytest.fixture
def hub(env, moonshine_path):
    with closing(Hub(moonshine_files(moonshine_path))) as hub:
        env.update(hub.env)
        yield hub


def test_with_no_model_and_a_dead_proxy_the_cause_and_the_cure_are_named(cli, env):
    del env["FIFTHCARD_MODEL"]
    error = cli("model", "install", status=3).stderr
    assert "could not be reached through the proxy" in error
    assert "model install ZIP" in error


def test_install_succeeds_if_either_model_can_be_had(cli, env, hub):
    del env["FIFTHCARD_MODEL"]
    done = cli("model", "install")
    assert "can hear with Moonshine." in done.stdout
    assert "Vosk could not be downloaded" in done.stderr


def test_the_demo_fetches_the_missing_model_and_names_both(cli, hub):
    assert "heard with Vosk and Moonshine." in cli("demo").stdout
    hub.requests.clear()
    cli("demo")
    assert hub.requests == []


@pytest.mark.room
@pytest.mark.parametrize("recogniser", ["vosk", "moonshine"])
def test_with_one_model_listen_leaves_the_network_alone(
    recogniser, model_paths, env, hub, room, start, tmp_path
):
    env["FIFTHCARD_MODEL"] = str(model_paths[recogniser])
    env["XDG_CACHE_HOME"] += "" if recogniser == "vosk" else "-empty"
    env.pop("ORT_DISABLE_TELEMETRY")
    show = start("listen", "--silent")
    show.expect("ready")
    assert (show.end(), show.errors(), hub.requests) == (0, "", [])
    # Left to itself, onnxruntime keeps an identity there for its reports.
    assert not list(Path(env["XDG_CACHE_HOME"]).rglob("*onnxruntime*"))


def test_asking_for_a_recogniser_with_no_model_names_the_cure(cli, tmp_path):
    path = sound.write(tmp_path / "a.wav", sound.hush(1))
    error = cli("replay", path, "--recogniser", "moonshine", status=3).stderr
    assert "no speech model for Moonshine. Run `fifthcard model install`" in error


def test_moonshine_installs_from_a_zip_and_is_refused_when_cut_short(cli, moonshine_path, tmp_path):
    copy = shutil.copytree(moonshine_path, tmp_path / "mine")
    shutil.make_archive(tmp_path / "mine", "zip", copy)
    assert "can hear with Moonshine" in cli("model", "install", "mine.zip").stdout
    os.truncate(next(copy.glob("onnx/decoder*")), 1_000_000)
    assert "mine is damaged" in cli("model", "install", "mine", status=3).stderr
    assert cli("demo", "--recogniser", "moonshine", "--json").reveals == ["JS"]


def test_the_working_folder_never_changes_on_another_thread(model_path, tmp_path, monkeypatch):
    """Windows's Vosk cannot open a path under a name such as José, except from inside it."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "José"))
    copy, visited, chdir = vosk_model.tuned(model_path), [], os.chdir
    monkeypatch.setattr(vosk_model, "tuned", lambda _: copy)
    monkeypatch.setattr(vosk_model, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(os, "chdir", lambda path: visited.append(Path(path)) or chdir(path))
    in_background = vosk_model.prepare(model_path)
    assert visited == [copy, Path.cwd()]
    assert in_background().knows("spades")
    assert len(visited) == 2


def test_a_zip_or_a_folder_installs_and_replaces_the_old_copy(cli, archive, model_path):
    paths = {
        cli("model", "install", each, "--json").events[0]["path"] for each in (archive, model_path)
    }
    (installed,) = map(Path, paths)
    assert list(installed.parent.iterdir()) == [installed]
    assert str(installed) in cli("model", "list").stdout
    assert cli("demo", "--model", installed, "--json").reveals == ["JS"]
    assert (installed / "conf/model.conf").read_bytes() == (
        model_path / "conf/model.conf"
    ).read_bytes()


def test_a_cut_off_zip_is_refused(cli, archive, tmp_path):
    (tmp_path / "half.zip").write_bytes(archive.read_bytes()[:1_000_000])
    assert "half.zip is not a whole zip" in cli("model", "install", "half.zip", status=2).stderr


@pytest.mark.parametrize(
    ("name", "size", "said"),
    [
        ("graph/HCLr.fst", None, "lacks graph/HCLr.fst"),
        ("graph/HCLr.fst", 1_000_000, "damaged"),
        ("graph/Gr.fst", 1_000, "damaged"),
        ("am/final.mdl", 1_000_000, "damaged"),
        ("graph/HCLG.fst", 10, "cannot take the card grammar"),
    ],
)
def test_a_broken_model_is_refused_by_name(cli, model_path, tmp_path, name, size, said):
    broken = shutil.copytree(model_path, tmp_path / "broken") / name
    if size:
        with broken.open("ab") as file:
            file.truncate(size)
    else:
        broken.unlink()
    for command in (("demo", "--model", "broken"), ("model", "install", "broken")):
        error = cli(*command, status=3).stderr
        assert "The model broken" in error
        assert said in error
    assert not list((tmp_path / "data").glob("fifthcard/models/*"))


def scribble_on(path):
    """Damage a file in a way that loading it does not show."""
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 2)
        file.write(b"\x01" * 100)


def test_install_repairs_a_damaged_model_and_leaves_a_sound_one(cli, hub, moonshine_path):
    install = ("model", "install", "--recogniser", "moonshine", "--json")
    folder = Path(cli(*install).events[0]["path"])
    (decoder,) = folder.glob("onnx/decoder*")
    whole = decoder.read_bytes()
    for as_released in (False, True):
        scribble_on(decoder)
        if as_released:
            (folder / ".checksums.json").unlink()
        assert f"is damaged in onnx/{decoder.name}" in cli(*install).stderr
        assert decoder.read_bytes() == whole
    hub.requests.clear()
    assert (cli(*install).stderr, hub.requests) == ("", [])


def test_a_model_that_cannot_be_repaired_is_not_called_installed(cli, model_path):
    folder = Path(cli("model", "install", model_path, "--json").events[0]["path"])
    scribble_on(folder / "am/final.mdl")
    done = cli("model", "install", "--recogniser", "vosk", status=3)
    assert "is damaged in am/final.mdl" in done.stderr
    assert not done.stdout
    assert (folder / "am/final.mdl").exists()


@pytest.fixture
def recording():
    return files("fifthcard") / "demo/round.opus"


@pytest.mark.parametrize(
    ("part", "left"), [("onnx/decoder*", "Vosk"), ("graph/HCLr.fst", "Moonshine")]
)
def test_one_damaged_model_is_named_and_the_other_goes_on(
    cli, env, model_paths, tmp_path, recording, part, left
):
    env["FIFTHCARD_MODEL"] = str(shutil.copytree(model_paths["both"], tmp_path / "both"))
    (damaged,) = tmp_path.glob(f"both/*/{part}")
    os.truncate(damaged, 1_000_000)
    done = cli("replay", recording, "--json")
    assert done.reveals == ["JS"]
    assert done.stderr.splitlines() == [
        f"The model {damaged.parents[1]} is damaged or cut short. "
        "Run `fifthcard model install` for a good one.",
        f"Going on with {left}.",
    ]
    assert "is damaged" in cli("replay", recording, "--recogniser", "both", status=3).stderr


def test_without_onnxruntime_vosk_goes_on_and_no_model_is_blamed(
    cli, env, model_paths, recording, fault
):
    env["FIFTHCARD_MODEL"] = str(model_paths["both"])
    fault("no-onnxruntime")
    done = cli("replay", recording, "--json")
    assert done.reveals == ["JS"]
    assert done.stderr.count("Moonshine cannot run. It needs onnxruntime") == 1
    assert "damaged" not in done.stderr
    assert "onnxruntime" in cli("model", "install", model_paths["moonshine"], status=3).stderr


def test_nothing_is_downloaded_for_a_recogniser_that_cannot_run(cli, hub, fault, recording):
    fault("no-onnxruntime")
    assert "heard with Vosk." in cli("demo").stdout
    for command in (("model", "install"), ("replay", recording)):
        (said,) = cli(*command, "--recogniser", "moonshine", status=3).stderr.splitlines()
        assert "Moonshine cannot run" in said
    assert hub.requests == []
