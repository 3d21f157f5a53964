"""Bringing one file over HTTP, carrying on from whatever part of it is already on disk."""

import os
from http import HTTPStatus
from pathlib import Path
from typing import Never

import requests
import tenacity
from requests import exceptions
from tqdm import tqdm
from urllib3.exceptions import ProtocolError

CONNECT_WITHIN, SILENT_FOR = 5.0, 30.0
TRIES, LONGEST_WAIT = 5, 60
CHUNK = 2**16
BUSY = {408, 429, 500, 502, 503, 504}


class Undelivered(Exception):
    """What an address did instead, in words that follow its name."""


class _Interrupted(Undelivered):
    """It may do better in a while."""

    def __init__(self, what: str, retry_after: str = "") -> None:
        super().__init__(what)
        self.wait = int(retry_after) if retry_after.isdecimal() else 0


def transfer(address: str, target: Path, size: int) -> None:
    """Make `target` up to `size` bytes. A fault of the disk is raised as it is."""
    target.touch()
    with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None) as bar:
        while (had := target.stat().st_size) < size:
            for attempt in _attempts():
                with attempt:
                    try:
                        _get_the_rest(address, target, size, bar)
                    except _Interrupted:
                        if target.stat().st_size <= had:  # Any progress earns a new set of tries.
                            raise


def _attempts() -> tenacity.Retrying:
    def wait(state: tenacity.RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "wait", 0)
        return min(LONGEST_WAIT, max(asked, tenacity.wait_exponential(0.5)(state)))

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(_Interrupted),
        stop=tenacity.stop_after_attempt(TRIES),
        wait=wait,
        reraise=True,
    )


def _get_the_rest(address: str, target: Path, size: int, bar: "tqdm[Never]") -> None:
    start = target.stat().st_size
    # A range counts the bytes as they are sent, so they must not be compressed.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    with _response(address, headers) as response:
        if response.status_code != HTTPStatus.PARTIAL_CONTENT:
            start = 0
        _refuse_another_file(response, size - start)
        with target.open("r+b") as file:
            file.seek(start)
            try:
                for chunk in response.iter_content(CHUNK):
                    if file.tell() + len(chunk) > size:
                        raise Undelivered(f"sent more than {size:,} bytes")
                    file.write(chunk)
                    bar.update(file.tell() - bar.n)
            except exceptions.RequestException as error:
                raise _Interrupted("broke off") from error
            if file.tell() < size:
                raise _Interrupted("broke off")


def _refuse_another_file(response: requests.Response, wanted: int) -> None:
    """Look before writing, so that nothing else takes the place of what has been kept."""
    length = response.headers.get("Content-Length", "")
    if length == str(wanted):
        return
    if response.headers.get("Content-Type", "").startswith("text/html"):
        raise Undelivered("sent a web page: a proxy or sign-in page may be in the way")
    if length.isdecimal() and "Content-Encoding" not in response.headers:
        raise Undelivered(
            f"has another version of the file ({int(length):,} bytes, not {wanted:,})"
        )


def _response(address: str, headers: dict[str, str]) -> requests.Response:
    try:
        timeout = CONNECT_WITHIN, _patience()
        response = requests.get(address, headers=headers, stream=True, timeout=timeout)
    except exceptions.ProxyError as error:
        raise Undelivered("could not be reached through the proxy") from error
    except ValueError as error:  # Our addresses are sound, so it is one from the environment.
        unusable = "the proxy's or mirror's address is not usable"
        raise Undelivered(f"could not be reached, because {unusable}") from error
    except exceptions.SSLError as error:
        raise Undelivered("showed a certificate that is not trusted, as a proxy may") from error
    except exceptions.RequestException as error:
        # With no network at all, the answer should be quick. One that has worked may come back.
        has_worked = "Range" in headers or isinstance(error.__context__, ProtocolError)
        raise (_Interrupted if has_worked else Undelivered)("did not answer") from error
    if response.ok:
        return response
    response.close()
    refusal = f"answered with error {response.status_code}"
    if response.status_code in BUSY:
        raise _Interrupted(refusal, response.headers.get("Retry-After", ""))
    raise Undelivered(refusal)


def _patience() -> float:
    asked = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return max(SILENT_FOR, int(asked)) if asked.isdecimal() else SILENT_FOR
