"""Downloading a model's files into the store. Nothing else in fifthcard uses the network."""

import hashlib
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from ..errors import Missing
from . import needs, store

HUB = "https://huggingface.co"
CONNECT_WITHIN, SILENT_FOR = 5.0, 30.0


@dataclass(frozen=True, slots=True)
class File:
    name: str  # Within the model's folder. A zip holds the whole folder.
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
    """Install a download, whole or not at all, and return its folder."""
    with store.workspace() as scratch:
        if conversion := download.conversion:
            needs.check(download.name, download.size + conversion.size, conversion.memory)
        size = needs.amount(download.size)
        print(f"Downloading {download.name} ({size}, {download.licence}), once.", file=sys.stderr)
        draft = scratch / download.name
        for file in download.files:
            if file.name.endswith(".zip"):
                store.unzipped(_fetched(file, scratch), scratch)
            else:
                _fetched(file, draft)
        if conversion:
            draft = converted(conversion, draft, scratch / ".converted" / download.name)
        return store.keep(draft)


def converted(conversion: Conversion, source: Path, draft: Path) -> Path:
    print(
        f"Preparing {draft.name}, which will take {needs.amount(conversion.size)}.", file=sys.stderr
    )
    draft.mkdir(parents=True)
    conversion.run(source, draft)
    return draft


def _fetched(file: File, folder: Path) -> Path:
    target, failures = folder / file.name, []
    target.parent.mkdir(parents=True, exist_ok=True)
    for listed in file.addresses:
        address = listed.replace(HUB, os.environ.get("HF_ENDPOINT", "").rstrip("/") or HUB)
        failure = _transfer(address, target) or _mismatch(file, target)
        if not failure:
            return target
        failures.append(f"{urlsplit(address).netloc} {failure}")
    raise DownloadFailed("; ".join(failures))


def _transfer(address: str, target: Path) -> str | None:
    """Return why an address did not deliver. A fault of the disk is raised instead."""
    from pooch import HTTPDownloader
    from requests import exceptions

    try:
        HTTPDownloader(progressbar=True, chunk_size=2**16, timeout=(CONNECT_WITHIN, _patience()))(
            address, str(target), None
        )
    except exceptions.HTTPError as error:
        return f"answered with error {getattr(error.response, 'status_code', '')}"
    except exceptions.ProxyError:
        return "could not be reached through the proxy"
    except ValueError:  # Our addresses are sound, so it is one from the environment.
        return "could not be reached, because the proxy's or mirror's address is not usable"
    except exceptions.SSLError:
        return "showed a certificate that is not trusted, as a proxy may"
    except exceptions.ChunkedEncodingError:
        return "broke off"
    except exceptions.RequestException:
        return "did not answer"
    return None


def _mismatch(file: File, path: Path) -> str | None:
    if (size := path.stat().st_size) != file.size:
        return f"sent {size:,} bytes, not {file.size:,}: a proxy or sign-in page may be in the way"
    with path.open("rb") as stream:
        if hashlib.file_digest(stream, "sha256").hexdigest() != file.sha256:
            return "sent a file with the wrong checksum"
    return None


def _patience() -> float:
    asked = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return max(SILENT_FOR, int(asked)) if asked.isdecimal() else SILENT_FOR
