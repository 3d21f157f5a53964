"""Fetching from a real server that misbehaves, into a real store."""

import hashlib
import io
import os
import random
import shutil
import subprocess
import threading
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest
import tenacity

from benchmarks.equipment.command import COMMAND
from fifthcard.errors import Missing
from fifthcard.models import store
from fifthcard.models.download import HUB, Conversion, Download, File, fetch, pinned
from fifthcard.models.transfer import CHUNK, TRIES
from tests.support.hub import Hub, moonshine_files

WEIGHTS = random.Random(1).randbytes(2_000_000)
ADDRESSES = pinned("maker/model", "abc123", "weights")
COMMIT, MAIN = (address.removeprefix(HUB) for address in ADDRESSES)
FILE = File("weights", len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest(), ADDRESSES)
MODEL = Download("model", "MIT", (FILE,))


@pytest.fixture
def waits(monkeypatch):
    """The seconds that were asked for between tries. They take no time."""
    asked = []
    monkeypatch.setattr(tenacity.nap, "time", SimpleNamespace(sleep=asked.append))
    return asked


@pytest.fixture
def hub(tmp_path, monkeypatch, waits):
    (tmp_path / "served").write_bytes(WEIGHTS)
    with closing(Hub({COMMIT: tmp_path / "served"})) as hub:
        for name, value in {**hub.env, "no_proxy": "127.0.0.1", "XDG_DATA_HOME": tmp_path}.items():
            monkeypatch.setenv(name, str(value))
        yield hub


def installs_whole(download=MODEL):
    folder = fetch(download)
    return (folder / "weights").read_bytes() == WEIGHTS and [*store.home().iterdir()] == [folder]


def refusal(download=MODEL):
    with pytest.raises(Missing) as caught:
        fetch(download)
    assert store.inside(store.home()) == []
    return str(caught.value)


def test_the_pinned_commit_is_asked_for_first_and_main_only_without_it(hub, tmp_path):
    assert installs_whole()
    hub.files[MAIN] = hub.files.pop(COMMIT)
    assert installs_whole()
    assert [line.split()[1] for line in hub.requests] == [COMMIT, COMMIT, MAIN]


def test_a_download_cut_near_its_end_carries_on_from_there(hub):
    hub.mishaps = [0.95]
    assert installs_whole()
    assert hub.starts == [0, pytest.approx(0.95 * len(WEIGHTS), abs=CHUNK)]


def test_a_busy_server_is_given_the_time_that_it_asks_for(hub, waits):
    hub.mishaps = [429, 503]
    assert installs_whole()
    assert waits == [7, 7]


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_passing_troubles_ends_in_the_whole_file(hub, seed):
    chance = random.Random(seed)
    hub.resumes = seed % 3 > 0
    for tenth in sorted(chance.sample(range(1, 10), 6)):
        hub.mishaps += [
            *chance.choices([429, 502, "hang up"], k=chance.randrange(TRIES)),
            tenth / 10,
        ]
    assert installs_whole()


def test_what_arrived_outlasts_a_failure_and_a_sign_in_page(hub):
    hub.mishaps = [0.55, *[503] * TRIES, "sign in"]
    assert "error 503" in refusal()
    said = refusal()
    assert "a proxy or sign-in page" in said
    assert "will carry on from 5" in said
    assert installs_whole()
    assert hub.starts[-1] > len(WEIGHTS) / 2


def test_a_kept_part_that_is_wrong_is_fetched_again(hub):
    hub.mishaps = [0.5, 404]
    refusal()
    next(store.home().glob(".*/weights")).write_bytes(bytes(1000))
    assert installs_whole()


@pytest.mark.parametrize(
    ("served", "said"),
    [(WEIGHTS[::-1], "wrong checksum"), (WEIGHTS[1:], "another version")],
    ids=[1, 2],
)
def test_a_changed_file_installs_nothing_and_no_proxy_is_blamed(hub, served, said):
    hub.files[COMMIT].write_bytes(served)
    assert said in (message := refusal())
    assert "proxy" not in message
    assert not list(store.home().iterdir())


def test_a_zip_is_unpacked_and_not_kept(hub, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/weights").write_bytes(WEIGHTS)
    shutil.make_archive(tmp_path / "model", "zip", tmp_path, "model")
    data = hub.files.setdefault(MAIN, tmp_path / "model.zip").read_bytes()
    archive = File("model.zip", len(data), hashlib.sha256(data).hexdigest(), ADDRESSES)
    assert installs_whole(replace(MODEL, files=(archive,)))


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_progress_bar(hub, monkeypatch, is_terminal):
    monkeypatch.setattr("sys.stderr", errors := io.StringIO())
    errors.isatty = lambda: is_terminal
    fetch(MODEL)
    assert errors.getvalue().startswith("Downloading model (2 MB, MIT), once.\n")
    assert ("%|" in errors.getvalue()) == is_terminal


def halving(size=1_000_000, memory=5_000_000):
    def run(source, result):
        (result / "half").write_bytes((source / "weights").read_bytes()[::2])

    return replace(MODEL, conversion=Conversion(run, size, memory))


def test_a_conversion_tells_its_needs_first_and_keeps_only_its_result(hub, capsys):
    folder = fetch(halving())
    assert capsys.readouterr().err.startswith("Installing model needs 3 MB of disk and 5 MB of m")
    assert [*store.home().iterdir(), *folder.glob("[!.]*")] == [folder, folder / "half"]


@pytest.mark.parametrize(("need", "said"), [("size", "of disk is free"), ("memory", "of memory")])
def test_a_machine_that_is_too_small_is_refused_before_any_download(hub, need, said):
    assert said in refusal(halving(**{need: 10**16}))
    assert (hub.requests, list(store.home().iterdir())) == ([], [])


def test_an_interrupted_conversion_needs_no_second_download(hub):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(replace(MODEL, conversion=Conversion(interrupt, 1, 1)))
    assert (fetch(halving()) / "half").exists()
    assert len(hub.requests) == 1


def test_an_abandoned_download_is_cleared_away_in_time(hub):
    hub.mishaps = [0.5, 404]
    refusal(replace(MODEL, name="other"))
    (abandoned,) = store.home().iterdir()
    fetch(MODEL)
    assert abandoned.exists()
    os.utime(abandoned, (0, time.time() - store.RESUME_WITHIN - 1))
    assert installs_whole()


def test_a_second_installation_waits_and_clears_up_nothing_of_the_first(hub):
    with store.workspace() as scratch:
        (second := threading.Thread(target=fetch, args=[MODEL])).start()
        second.join(0.3)
        assert (scratch.exists(), hub.requests) == (True, [])
    second.join()
    assert store.inside(store.home()) == [store.home() / "model"]


def test_a_killed_installation_is_carried_on_and_cleared_up(cli, env, hub, moonshine_path):
    hub.files.update(moonshine_files(moonshine_path))
    hub.mishaps, install = ["stall"], ("model", "install", "--recogniser", "moonshine")
    env.update(hub.env, XDG_DATA_HOME=os.environ["XDG_DATA_HOME"])
    with subprocess.Popen([*COMMAND, *install], env=env) as first:
        while store.size_of(store.home()) < 1_000_000 and first.poll() is None:
            time.sleep(0.05)
        first.kill()
    assert len(list(store.home().iterdir())) == 2
    assert len(cli(*install).stderr.splitlines()) == 1
    assert hub.starts[1] >= 1_000_000
    assert [each.name for each in store.home().iterdir()] == ["moonshine-base"]
