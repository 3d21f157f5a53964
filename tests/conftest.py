import json
import os
import socket
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks.equipment.command import COMMAND, Running
from benchmarks.equipment.models import (
    both_in,
    model_folder,
    moonshine_folder,
    parakeet_folder,
)
from benchmarks.equipment.room import Room
from fifthcard.hearing.recognisers.vosk import model as models
from tests.support.browser import chromium
from tests.support.views import view  # noqa: F401

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def model_path():
    return model_folder()


@pytest.fixture(scope="session")
def moonshine_path():
    return moonshine_folder()


@pytest.fixture(scope="session")
def parakeet_path():
    return parakeet_folder()


@pytest.fixture(scope="session")
def model_paths(model_path, moonshine_path, tmp_path_factory):
    """What to give --model, for each --recogniser."""
    both = both_in(tmp_path_factory.mktemp("models") / "both")
    return {"vosk": model_path, "moonshine": moonshine_path, "both": both}


@pytest.fixture(scope="session")
def plain_model(model_path):
    return models.load(str(model_path))


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


@pytest.fixture
def env(tmp_path, tmp_path_factory, closed_port, model_path):
    """A new user on a machine with no network and no sound, who has Vosk's model."""
    proxy = f"http://127.0.0.1:{closed_port}"
    kept = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    (tmp_path / ".asoundrc").write_text("pcm.!default { type pulse }")
    return kept | {
        "HOME": str(tmp_path),
        "XDG_CONFIG_HOME": str(tmp_path / "config"),
        "XDG_DATA_HOME": str(tmp_path / "data"),
        "XDG_CACHE_HOME": str(tmp_path_factory.getbasetemp() / "cache"),
        "FIFTHCARD_MODEL": str(model_path),
        "PULSE_SERVER": "unix:/nonexistent",
        "https_proxy": proxy,
    }


@pytest.fixture
def cli(env, tmp_path):
    def run(*arguments, stdin="", status=0):
        command = [*COMMAND, *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, env=env, cwd=tmp_path, capture_output=True, text=True, timeout=120
        )
        allowed = status if isinstance(status, tuple) else (status,)
        assert done.returncode in allowed, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        if "--json" in arguments:
            done.events = [json.loads(line) for line in done.stdout.splitlines()]
            done.reveals = [e["card"] for e in done.events if e.get("event") == "reveal"]
        return done

    return run


@pytest.fixture
def start(env):
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(closing(Running([*map(str, arguments)], env)))


@pytest.fixture
def room(env):
    with closing(Room()) as room:
        env.update(room.env)
        yield room


@pytest.fixture
def fault(env):
    """Cause one of the faults in support/faults in every process started from now on."""

    def cause(name):
        env.update(PYTHONPATH=str(Path(__file__).parent / "support/faults"), TEST_FAULT=name)

    return cause
