"""Naming and finding sound devices."""

from dataclasses import dataclass
from typing import Literal

from ..errors import Missing
from ..worker import Worker, WorkerFailed
from .portaudio import NO_PORTAUDIO

Direction = Literal["input", "output"]
START_WITHIN = 10.0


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
    """Return the devices that a new `sound_worker` sees."""
    try:
        found, defaults = worker.receive(timeout)
    except WorkerFailed as error:
        if str(error) == NO_PORTAUDIO:
            cure = "Install it (on Debian or Ubuntu: apt install libportaudio2)."
            raise Missing(f"The PortAudio library is missing. {cure}") from error
        raise Missing(f"The sound system does not answer ({error}). Restart it.") from error
    directions: tuple[Direction, ...] = ("input", "output")
    return [
        Device(index, each["name"], each["host"], direction, channels, rate, index == default)
        for direction, default in zip(directions, defaults, strict=True)
        for index, each in enumerate(found)
        if (channels := each[f"max_{direction}_channels"])
        and (rate := int(each["default_samplerate"]))
    ]


def choose(devices: list[Device], direction: Direction, wanted: str | Device) -> Device:
    """Find a device by number, by part of its name, or again. "" is the default one."""
    among = [each for each in devices if each.direction == direction]
    if isinstance(wanted, Device):  # Numbers shift when devices come and go.
        found = [each for each in among if (each.name, each.host) == (wanted.name, wanted.host)]
    elif not wanted:
        found = [each for each in among if each.default]
    elif wanted.isdecimal():
        found = [each for each in among if str(each.index) == wanted]
    else:
        found = [each for each in among if wanted.lower() == each.name.lower()]
        found = found or [each for each in among if wanted.lower() in each.name.lower()]
    names = list(dict.fromkeys(each.name for each in found))
    if len(names) > 1:
        raise Missing(
            f"{wanted!r} could be {' or '.join(map(repr, names))}. Give more of the name."
        )
    if found:
        return found[0]
    thing = "microphone" if direction == "input" else "loudspeaker"
    if name := wanted.name if isinstance(wanted, Device) else wanted:
        raise Missing(
            f"There is no {direction} device {name!r}. `fifthcard soundcheck` lists them."
        )
    without = "--no-microphone" if direction == "input" else "--silent"
    raise Missing(f"There is no {thing}. Plug one in, or use {without}.")
