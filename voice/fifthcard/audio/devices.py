"""Naming and finding sound devices."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from ..errors import Missing, package_cure
from ..system.worker import Worker, WorkerFailed
from .portaudio import NO_PORTAUDIO

Direction = Literal["input", "output"]
DIRECTIONS: tuple[Direction, ...] = ("input", "output")
START_WITHIN = 10.0
# Windows lists each device once for each of its interfaces. This one gives whole names, and never
# hands one device's number to another.
WINDOWS_HOST = "Windows WASAPI"


@dataclass(frozen=True, slots=True)
class Device:
    index: int
    name: str
    host: str
    direction: Direction
    channels: int
    rate: int
    default: bool


def sound_worker() -> Worker:
    worker = Worker("fifthcard.audio.portaudio")
    worker.send("list")
    return worker


def listed(worker: Worker, timeout: float = START_WITHIN) -> list[Device]:
    """Return the devices that a new `sound_worker` sees, each once."""
    return _each_once(_entries(worker, timeout))


def find(
    worker: Worker, direction: Direction, wanted: str | Device, timeout: float = START_WITHIN
) -> Device:
    """Find a device by number, by part of its name, or again. "" is the default one."""
    entries = [each for each in _entries(worker, timeout) if each.direction == direction]
    among = _each_once(entries)
    if isinstance(wanted, Device):  # Numbers shift when devices come and go.
        found = [each for each in among if (each.name, each.host) == (wanted.name, wanted.host)]
    elif not wanted:
        found = [each for each in among if each.default]
    elif wanted.isdecimal():
        found = [each for each in among if str(each.index) == wanted]
        elsewhere = [each.name for each in entries if str(each.index) == wanted]
        found = found or [each for name in elsewhere for each in _named(among, name)]
    else:
        found = _named(among, wanted)
    if len({each.name for each in found}) > 1:
        names = " or ".join(dict.fromkeys(repr(each.name) for each in found))
        raise Missing(f"{wanted!r} could be {names}. Give more of the name.")
    if found:
        return found[0]
    thing = "microphone" if direction == "input" else "loudspeaker"
    if name := wanted.name if isinstance(wanted, Device) else wanted:
        raise Missing(
            f"There is no {direction} device {name!r}. `fifthcard soundcheck` lists them."
        )
    without = "--no-microphone" if direction == "input" else "--silent"
    raise Missing(f"There is no {thing}. Plug one in, or use {without}.")


def _named(devices: list[Device], name: str) -> list[Device]:
    exact = [each for each in devices if _plain(name) == _plain(each.name)]
    return exact or [each for each in devices if _plain(name) in _plain(each.name)]


def _plain(name: str) -> str:
    return name.lower().replace("\u2019", "'")  # macOS curls the apostrophe in "Anna's AirPods".


def _entries(worker: Worker, timeout: float) -> list[Device]:
    try:
        found, hosts = worker.receive(timeout)
    except WorkerFailed as error:
        if str(error) == NO_PORTAUDIO:
            cure = package_cure("libportaudio2", "Install the Python package sounddevice again.")
            raise Missing(f"The PortAudio library is missing. {cure}") from error
        raise Missing(f"The sound system does not answer ({error}). Restart it.") from error
    entries = []
    for direction in DIRECTIONS:
        for index, each in enumerate(found):
            host, channels = hosts[each["hostapi"]], each[f"max_{direction}_channels"]
            default = index == host[f"default_{direction}_device"]
            if channels and (rate := int(each["default_samplerate"])):
                name = each["name"]
                entries.append(
                    Device(index, name, host["name"], direction, channels, rate, default)
                )
    return entries


def _each_once(entries: list[Device]) -> list[Device]:
    """Drop Windows's repeats, and number any twins so that neither can stand in for the other."""
    devices = [each for each in entries if each.host == WINDOWS_HOST] or entries
    kinds = [(each.name, each.host, each.direction) for each in devices]
    totals = Counter(kinds)
    return [
        replace(each, name=f"{each.name} ({kinds[: n + 1].count(kind)} of {totals[kind]})")
        if totals[kind] > 1
        else each
        for n, (each, kind) in enumerate(zip(devices, kinds, strict=True))
    ]
