"""Finding, downloading and installing models."""

import os
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from .. import folders
from ..errors import BadInput, Missing, cause
from .model import flaw, try_out

DEFAULT = "vosk-model-small-en-us-0.15"
ADDRESSES = (
    f"https://alphacephei.com/vosk/models/{DEFAULT}.zip",
    f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{DEFAULT}.zip",
)
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
LARGEST = 4_000_000_000
CHECKOUT = Path(__file__).parents[3]


def home() -> Path:
    return folders.data() / "models"


def installed() -> Iterator[Path]:
    """Yield every model in the usual places, in the order in which they are preferred."""
    if (CHECKOUT / "voice/fifthcard").is_dir():
        yield from _models_in(CHECKOUT / "models")
    yield from _models_in(home())
    for shared in filter(None, (os.environ.get("VOSK_MODEL_PATH"), "~/.cache/vosk")):
        folder = Path(shared).expanduser()
        # Other programs keep models of any language here.
        yield from (each for each in _models_in(folder) if "-en-" in each.name or each == folder)


def find(chosen: str = "") -> Path | None:
    if chosen:
        folder = Path(chosen).expanduser()
        return next(iter(_models_in(folder)), folder)
    return next((folder for folder in installed() if not flaw(folder)), None)


def obtain(chosen: str = "") -> Path:
    return find(chosen) or download()


def download() -> Path:
    import pooch

    pooch.get_logger().disabled = True
    print(f"Downloading the speech model {DEFAULT} (41 MB), once.", file=sys.stderr)
    failures = []
    with tempfile.TemporaryDirectory() as scratch:
        for address in ADDRESSES:
            fetch = pooch.HTTPDownloader(progressbar=True, timeout=10)
            try:
                archive = pooch.retrieve(address, SHA256, f"{DEFAULT}.zip", scratch, None, fetch)
            except ValueError:
                failures.append(f"{urlsplit(address).netloc} sent a file with the wrong checksum")
            except OSError:
                failures.append(f"{urlsplit(address).netloc} did not deliver it")
            else:
                return install(Path(archive))
    raise Missing(
        f"There is no speech model, and the download failed: {'; '.join(failures)}.\n"
        f"Check the network, or fetch {ADDRESSES[0]} and run `fifthcard model install ZIP`."
    )


def install(source: Path) -> Path:
    """Check a zip or a folder, then move it into the store in one step."""
    if not source.exists():
        raise BadInput(f"{source}: no such file or folder. Check the name.")
    try:
        home().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=home()) as scratch:
            draft = _unpacked(source, Path(scratch, "new"))
            try_out(draft, str(source))
            target = home() / draft.name.lstrip(".")
            if target.exists():
                target.rename(Path(scratch, "old"))
            draft.rename(target)
            os.utime(target)
            return target
    except OSError as error:
        raise Missing(f"Cannot install the model in {home()}: {cause(error)}.") from error


def _unpacked(source: Path, scratch: Path) -> Path:
    if source.is_dir():
        model = next(iter(_models_in(source)), source)
        if problem := flaw(model):
            raise Missing(f"The model {source} {problem}. Give the folder of a small Vosk model.")
        return Path(shutil.copytree(model, scratch / model.resolve().name))
    folder = scratch / source.stem
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST:
                raise BadInput(f"{source} unpacks to over 4 GB. Use a small Vosk model.")
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise BadInput(f"{source} is not a whole zip file. Download it again.") from error
    return next(iter(_models_in(folder)), folder)


def _models_in(folder: Path) -> list[Path]:
    """Return the folder itself if it is a model, or else the models in it, newest first."""
    if (folder / "am").is_dir():
        return [folder]
    inside = [am.parent for am in folder.glob("*/am") if not am.parent.name.startswith((".", "_"))]
    return sorted(inside, key=lambda each: -each.stat().st_mtime)
