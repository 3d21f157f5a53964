"""Installs as performers make them, run outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from benchmarks.equipment.command import Running
from benchmarks.equipment.room import Room
from tests.support import sound
from tests.support.hub import Hub, moonshine_files

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
UV = [sys.executable, "-m", "uv"]


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("voice", "engine", "grammars", "scripts"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    alone = {"PATH": os.environ["PATH"]}
    for step in (("init",), ("add", "."), ("commit", "-m", "Test")):
        run(*git, *step, env=alone)
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    run(*UV, "build", "--wheel", cwd=repository)
    return next((repository / "dist").glob("*.whl"))


def test_the_wheel_holds_three_packages_and_the_screen(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    tops = {name.partition("/")[0] for name in names if ".dist-info" not in name}
    assert tops == {"fifthcard", "fifthcard_engine", "fifthcard_grammars"}
    assert "fifthcard/screen/static/audience.html" in names


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_outside_the_checkout(source, wheel, repository, env, tmp_path):
    run(*UV, "venv", "--python", sys.executable, tmp_path / "venv")
    what = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    run(*UV, "pip", "install", "--python", tmp_path / "venv", what)

    def fifthcard(*arguments):
        command = tmp_path / "venv/bin/fifthcard"
        return run(command, *arguments, env=env, cwd=tmp_path, input="TS 9H 4C 3D")

    assert fifthcard("decode", "5S", "JH", "9C", "2D").stdout.startswith("JS")
    assert "-> 3S" in fifthcard("replay", "-").stdout
    heard = fifthcard("demo").stdout
    assert ("heard with Vosk" in heard, "-> JS" in heard) == (True, True)

    for name in ("FIFTHCARD_MODEL", "VOSK_MODEL_PATH"):
        env.pop(name, None)
    without = fifthcard("demo")
    assert "model install" in without.stderr
    assert ("TRANSCRIPT" in without.stdout, "-> JS" in without.stdout) == (True, True)


# uv's name for each platform, with its markers and its version of macOS.
LAPTOPS = {
    "Windows": ("windows", "win32", "AMD64", None),
    "Arm Linux": ("aarch64-manylinux_2_28", "linux", "aarch64", None),
    "Intel Mac, macOS 11": ("x86_64-apple-darwin", "darwin", "x86_64", 11),
    "Intel Mac, macOS 15": ("x86_64-apple-darwin", "darwin", "x86_64", 15),
    "Arm Mac, macOS 12": ("aarch64-apple-darwin", "darwin", "arm64", 12),
    "Arm Mac, macOS 13": ("aarch64-apple-darwin", "darwin", "arm64", 13),
    "Arm Mac, macOS 14": ("aarch64-apple-darwin", "darwin", "arm64", 14),
}


@pytest.mark.parametrize(
    ("python", "laptop", "has_onnxruntime"),
    [
        ("3.13", "Windows", True),
        ("3.13", "Arm Linux", True),
        ("3.13", "Intel Mac, macOS 15", True),
        ("3.13", "Arm Mac, macOS 13", True),
        ("3.14", "Arm Mac, macOS 14", True),
        ("3.13", "Intel Mac, macOS 11", False),
        ("3.13", "Arm Mac, macOS 12", False),
        ("3.14", "Intel Mac, macOS 15", False),
        ("3.14", "Arm Mac, macOS 13", False),
        ("3.15", "Windows", False),
    ],
)
def test_every_laptop_installs_with_no_compiler(python, laptop, has_onnxruntime):
    platform, system, machine, macos = LAPTOPS[laptop]
    # uv leaves another platform's kernel blank, so the markers are applied here.
    markers = {
        "python_version": python,
        "sys_platform": system,
        "platform_machine": machine,
        "platform_version": f"Darwin Kernel Version {macos + 9}.1.0" if macos else "",
    }
    needs = [
        f"{need.name}{need.specifier}"
        for need in map(Requirement, PROJECT["dependencies"])
        if not need.marker or need.marker.evaluate(markers)
    ]
    if has_onnxruntime:
        needs += PROJECT["optional-dependencies"]["piper"]
    target = ("--python", sys.executable, "--python-version", python, "--python-platform", platform)
    wheels = ("--only-binary", ":all:", "--no-binary", "srt")  # That one is pure Python.
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{macos or 14}.0"}
    pins = run(*UV, "pip", "compile", "-", *target, *wheels, input="\n".join(needs), env=env).stdout
    assert ("vosk==" in pins, "onnxruntime==" in pins) == (True, has_onnxruntime)


def test_every_dependency_has_both_bounds():
    needs = [each.partition(";")[0] for each in PROJECT["dependencies"]]
    assert [
        each for each in needs if "==" not in each and not (">=" in each and ",<" in each)
    ] == []


@pytest.fixture(scope="module")
def clone_script(repository, tmp_path_factory):
    """A fresh clone's scripts/run, with the Python packages installed and nothing else."""
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "-q", repository, folder)
    run(folder / "scripts/run", "--help", env=os.environ | {"PIP_COMPILE": "false"})  # For speed.
    return str(folder / "scripts/run")


@pytest.fixture
def hub(env, tmp_path, moonshine_path):
    """The user has no model and an empty cache, and only Moonshine's can be downloaded."""
    with closing(Hub(moonshine_files(moonshine_path))) as hub:
        env.update(hub.env, XDG_CACHE_HOME=str(tmp_path / "cache"))
        for name in ("FIFTHCARD_MODEL", "VOSK_MODEL_PATH"):
            env.pop(name, None)
        yield hub


def test_a_fresh_clone_with_no_vosk_hears_the_demo(clone_script, hub, env, tmp_path, plain_model):
    done = run(clone_script, "demo", "--save-speech", "out.wav", env=env, cwd=tmp_path)
    assert "heard with Moonshine." in done.stdout
    said = sound.read(tmp_path / "out.wav")
    choices = ["the jack of spades", "the five of hearts"]
    assert "jack of spades" in sound.recognised(plain_model, said, choices)


def test_a_fresh_clone_with_no_vosk_hears_a_person(clone_script, hub, env, tmp_path):
    path = sound.write(tmp_path / "round.wav", sound.human_round())
    assert "-> 9S" in run(clone_script, "replay", path, env=env, cwd=tmp_path).stdout


@pytest.mark.room
def test_a_fresh_clone_with_no_vosk_listens(clone_script, hub, env, plain_model):
    with (
        closing(Room()) as room,
        closing(Running(["listen"], env | room.env, [clone_script])) as show,
    ):
        show.expect("ready", within=60)
        with room.taping() as tape:
            room.play(sound.human_round())
            assert show.expect("reveal", "ask")["card"] == "9S"
            room.await_quiet(tape)
    choices = ["the nine of spades", "the five of hearts"]
    assert "nine of spades" in sound.recognised(plain_model, tape.samples, choices)
