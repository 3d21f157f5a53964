"""The folder of installed models. Each is put there in one step, so it is whole or absent."""

import os
import shutil
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import BadInput, Missing, cause
from ..system import folders
from . import checksums

LARGEST = 4_000_000_000
WORKSPACES = "." + "[a-z0-9_]" * 8  # As tempfile names them.
UNFINISHED = ".unfinished"
RESUME_WITHIN = 7 * 24 * 3600


def home() -> Path:
    return folders.data() / "models"


@contextmanager
def workspace() -> Iterator[Path]:
    """Lend a hidden folder on the store's own disk, from which `keep` needs only a rename.

    One process has it at a time, so any other that lies there was left by a killed one.
    """
    from filelock import FileLock, Timeout

    try:
        home().mkdir(parents=True, exist_ok=True)
        lock = FileLock(home().with_suffix(".lock"))
        try:
            held = lock.acquire(timeout=0)
        except Timeout:
            print("Waiting for another installation to finish.", file=sys.stderr)
            held = lock.acquire()
        with held:
            _clear_up()
            with tempfile.TemporaryDirectory(prefix=".", dir=home()) as scratch:
                yield Path(scratch)
    except OSError as error:
        raise Missing(f"Cannot install the model in {home()}: {cause(error)}.") from error


@contextmanager
def unfinished(name: str) -> Iterator[Path]:
    """Lend a folder for a download. It outlasts a failure, if anything has arrived."""
    folder = home() / f".{name}{UNFINISHED}"
    folder.mkdir(exist_ok=True)
    os.utime(folder)
    try:
        yield folder
        shutil.rmtree(folder, ignore_errors=True)
    finally:
        if not size_of(folder):
            shutil.rmtree(folder, ignore_errors=True)


def _clear_up() -> None:
    stale = time.time() - RESUME_WITHIN
    downloads = (each for each in home().glob(f".*{UNFINISHED}") if each.stat().st_mtime < stale)
    for folder in (*home().glob(WORKSPACES), *downloads):
        shutil.rmtree(folder, ignore_errors=True)


def keep(draft: Path) -> Path:
    """Move a finished folder from a workspace into the store, replacing any of its name."""
    target = home() / draft.name.lstrip(".")
    checksums.record(draft)
    with tempfile.TemporaryDirectory(prefix=".", dir=home()) as discarded:
        if target.exists():
            target.rename(Path(discarded, target.name))
        draft.rename(target)
    prefer(target)
    return target


def prefer(folder: Path) -> None:
    """Put one of the store's models before its others."""
    if folder.parent == home():
        os.utime(folder)


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def copied(folder: Path, scratch: Path) -> Path:
    hidden = shutil.ignore_patterns(".*")  # A clone's .git holds every file again.
    return Path(shutil.copytree(folder, scratch / folder.resolve().name, ignore=hidden))


def unzipped(archive: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(archive) as members:
            if sum(member.file_size for member in members.infolist()) > LARGEST:
                raise BadInput(f"{archive} unpacks to over 4 GB. Use a smaller model.")
            members.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise BadInput(f"{archive} is not a whole zip file. Download it again.") from error
    return folder


def inside(folder: Path) -> list[Path]:
    """Return the folders in one, newest first, without hidden and unfinished ones."""
    shown = (each for each in folder.glob("[!._]*") if each.is_dir())
    return sorted(shown, key=lambda each: (-each.stat().st_mtime, each.name))
