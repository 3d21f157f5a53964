"""Where things are kept."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

import platformdirs

NAME = "fifthcard"


def config() -> Path:
    return platformdirs.user_config_path(NAME, appauthor=False)


def data() -> Path:
    return platformdirs.user_data_path(NAME, appauthor=False)


def cached(kind: str) -> Path:
    """Return a cache folder that can be written, even on a read-only account."""
    folder = platformdirs.user_cache_path(NAME, appauthor=False) / kind
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return _scratch(kind)
    return folder


@cache
def _scratch(kind: str) -> Path:
    folder = tempfile.mkdtemp(prefix=f"{NAME}-{kind}-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
