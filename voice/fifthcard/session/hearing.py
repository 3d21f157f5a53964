"""Listening through a microphone: deaf to our own voice, and honest about every lost moment.

While we speak, the dialogue's time stands still: it gets no `Silence`, and a `Deaf` at the end. The
microphone stays open if that is into an earpiece, and what it hears then comes after a `Deaf` too.
"""

import struct
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from fifthcard_engine.inputs import Deaf, Silence
from fifthcard_grammars.interpreter import Heard

from ..audio.leak import leaks
from ..audio.microphone import Capture, Microphone
from ..audio.recorder import Recorder
from ..audio.samples import RATE, decibels, pcm
from ..errors import cause
from ..hearing.ear import Ear
from ..show.faults import Fault, Trouble
from ..show.items import Item
from ..show.observer import Observer
from ..speech.voice import Voice

DEAD_AFTER = 2.5  # Seconds of pure zeros. No working microphone gives those, unless it is gated.
METER_EVERY = 0.1
LEAK = "The microphone hears the earpiece, so it is deaf while that speaks. Turn the earpiece down."


@dataclass
class Hearing:
    microphone: Microphone
    ear: Ear
    voice: Voice | None
    ring: float  # How long our voice lingers in the room.
    observers: list[Observer]
    recorder: Recorder | None = None
    leak: bool = False  # The microphone hears the earpiece.
    deaf: bool = False  # As the dialogue has it: its time stands still.
    _muted: bool = False
    _overheard: list[Capture] = field(default_factory=list)  # Since we began to speak.
    _troubles: set[Trouble] = field(default_factory=set)
    _polled_at: float = field(default_factory=time.monotonic)
    _sound_at: float = 0.0
    _metered_at: float = 0.0

    @property
    def t(self) -> float:
        return self.ear.t

    def poll(self, timeout: float, paused: bool) -> Iterator[Item]:
        capture = self.microphone.read(timeout)
        now, before = time.monotonic(), self._polled_at
        self._polled_at = now
        if self.microphone.lost:
            yield from self._deafen(now - before)
            self._sound_at = self.t
            yield from self._note(Trouble.MICROPHONE, "The microphone is lost. Typing still works.")
        elif capture:
            yield from self._note(Trouble.MICROPHONE)
            yield from self._hear(capture, paused)
            yield from self._watch(capture)

    def _hear(self, capture: Capture, paused: bool) -> Iterator[Item]:
        speaking = aloud = False
        if voice := self.voice:
            speaking = capture.at < voice.silent_since + self.ring
            aloud = capture.at < voice.loudspeaker_silent_since + self.ring
        if speaking:
            self._overheard.append(capture)
        elif self._overheard:
            yield from self._end_of_speech()
        if paused or aloud or (speaking and self.leak):
            yield from self._deafen(len(capture.block.samples) / RATE)
            return
        was_deaf, self.deaf, self._muted = self.deaf, speaking, False
        if was_deaf and not speaking:
            yield Deaf(self.t)
        if capture.block.after_gap:
            message = "Some sound was lost, because the computer could not keep up."
            yield Fault(Trouble.OVERFLOW, message, t=self.t)
        for item in self._not_ours(self.ear.hear(capture.block)):
            # Once a question is on its way, later timers wait until it has been asked.
            waits = speaking or (voice and voice.silent_since > capture.at)
            if not (isinstance(item, Silence) and waits):
                yield item
        yield from self._record(pcm(capture.block.samples))

    def _not_ours(self, from_the_ear: Iterable[Heard | Silence]) -> Iterator[Item]:
        """Pass on what the ear gives, unless the earpiece's words may be in it."""
        items = list(from_the_ear)
        if any(isinstance(item, Heard) for item in items) and (faults := self._look_for_leak()):
            yield from faults
            return
        for item in items:
            if self.deaf and isinstance(item, Heard):
                yield Deaf(item.t or self.t)
            yield item

    def _end_of_speech(self) -> list[Fault]:
        assert self.voice
        faults = self._look_for_leak()
        self._overheard.clear()
        self.voice.whispered.clear()
        return faults

    def _look_for_leak(self) -> list[Fault]:
        """On finding one, forget whatever the ear has been hearing."""
        whispered = tuple(self.voice.whispered) if self.voice and not self.leak else ()
        if not any(leaks(played, self._overheard) for played in whispered):
            return []
        self.leak = True
        list(self.ear.cut())
        return [Fault(Trouble.LEAK, LEAK, t=self.t)]

    def _deafen(self, seconds: float) -> Iterator[Item]:
        if not self._muted:
            self._muted = True
            yield from self._not_ours(self.ear.cut())
        self.deaf = True
        self.ear.skip(seconds)
        yield from self._record(bytes(2 * round(seconds * RATE)))  # Keeps it in step with the log.

    def _record(self, sound: bytes) -> Iterator[Item]:
        try:
            if self.recorder:
                self.recorder.write(sound)
        except (OSError, struct.error) as error:
            self.recorder = None
            why = cause(error) if isinstance(error, OSError) else "a WAV file holds 37 hours"
            yield Fault(Trouble.RECORDING, f"The recording has stopped: {why}.", t=self.t)

    def _watch(self, capture: Capture) -> Iterator[Item]:
        samples = capture.block.samples
        if samples.any():
            self._sound_at = self.t
            yield from self._note(Trouble.SILENCE)
        elif self.t - self._sound_at > DEAD_AFTER:
            problem = "The microphone gives pure silence. Is it muted, or denied permission?"
            yield from self._note(Trouble.SILENCE, problem)
        if self.t - self._metered_at >= METER_EVERY:
            self._metered_at = self.t
            for observer in self.observers:
                observer.metered(decibels(samples), "" if self._muted else self.ear.partial)

    def _note(self, part: Trouble, problem: str = "") -> Iterator[Item]:
        if bool(problem) != (part in self._troubles):
            self._troubles ^= {part}
            yield Fault(part, problem or "The microphone is back.", over=not problem, t=self.t)
