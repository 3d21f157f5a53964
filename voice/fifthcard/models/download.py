"""Downloading a model's files into the store. Nothing else in fifthcard uses the network."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from ..errors import Missing
from . import checksums, needs, store
from .needs import amount

HUB = "https://huggingface.co"


@dataclass(frozen=True, slots=True)
class File:
    name: str  # Within the model's folder. A zip holds the whole folder, and comes alone.
    size: int
    sha256: str
    addresses: tuple[str, ...]  # Tried in turn.


@dataclass(frozen=True, slots=True)
class Conversion:
    """Makes a model from its maker's files, once. Only the result is kept."""

    run: Callable[[Path, Path], None]  # Reads the first folder, and fills the second.
    size: int  # Of the result, in bytes.
    memory: int  # The most that converting it or using it takes, in bytes.


@dataclass(frozen=True, slots=True)
class Download:
    name: str  # Of its folder in the store.
    licence: str
    files: tuple[File, ...]
    conversion: Conversion | None = None

    def checksums_in(self, folder: Path) -> dict[str, str]:
        """Return the right checksum of each of its files that a folder holds."""
        return {file.name: file.sha256 for file in self.files if (folder / file.name).is_file()}

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


class DownloadFailed(Missing):
    """Its message says what each address did. The caller knows the cure."""


def on_hub(repository: str, path: str, revision: str = "main") -> str:
    return f"{HUB}/{repository}/resolve/{revision}/{path}"


def pinned(repository: str, commit: str, path: str) -> tuple[str, ...]:
    """Return a file's addresses. Its commit cannot change, but some mirrors serve only `main`."""
    return on_hub(repository, path, commit), on_hub(repository, path)


def fetch(download: Download) -> Path:
    """Install a download, whole or not at all, and return its folder.

    Whatever has arrived is kept if this fails, and the next call carries on from there.
    """
    with store.workspace() as scratch, store.unfinished(download.name) as arrived:
        if conversion := download.conversion:
            to_come = download.size - store.size_of(arrived)
            needs.check(download.name, to_come + conversion.size, conversion.memory)
        _tell(f"Downloading {download.name} ({amount(download.size)}, {download.licence}), once.")
        for file in download.files:
            _bring(file, arrived / file.name)
        draft = scratch / download.name
        if conversion:
            convert(conversion, arrived, draft)
        elif download.files[0].name.endswith(".zip"):
            store.unzipped(arrived / download.files[0].name, scratch)
        else:
            arrived.rename(draft)
        return store.keep(draft)


def convert(conversion: Conversion, source: Path, draft: Path) -> None:
    _tell(f"Preparing {draft.name}, which will take {amount(conversion.size)}.")
    draft.mkdir()
    conversion.run(source, draft)


def _bring(file: File, target: Path) -> None:
    from .transfer import Undelivered

    target.parent.mkdir(parents=True, exist_ok=True)
    hub, failures = os.environ.get("HF_ENDPOINT", "").rstrip("/") or HUB, []
    for address in (listed.replace(HUB, hub) for listed in file.addresses):
        try:
            return _bring_from(address, file, target)
        except Undelivered as failure:
            failures.append(f"{urlsplit(address).netloc} {failure}")
    if target.exists() and (size := target.stat().st_size):
        failures.append(f"the next try will carry on from {size / file.size:.0%} of {file.name}")
    raise DownloadFailed("; ".join(dict.fromkeys(failures)))


def _bring_from(address: str, file: File, target: Path) -> None:
    from .transfer import Undelivered, transfer

    resumed = target.exists() and target.stat().st_size
    transfer(address, target, file.size)
    if checksums.of(target) != file.sha256:
        target.unlink()
        if not resumed:
            raise Undelivered("sent a file with the wrong checksum")
        _bring_from(address, file, target)  # The fault may lie in the part that was kept.


def _tell(news: str) -> None:
    print(news, file=sys.stderr)
