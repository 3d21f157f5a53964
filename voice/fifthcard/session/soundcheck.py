"""The sound check: each part in turn, a trial round, and a plain verdict."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from typing import Literal, TypeVar

import numpy as np

from fifthcard_engine.events import Audience, Event
from fifthcard_engine.tricks.five_card.events import Ask
from fifthcard_grammars.language import ENGLISH
from fifthcard_grammars.own_phrases import wordings
from fifthcard_grammars.replies import Line

from ..audio import acoustics
from ..audio.devices import listed, sound_worker
from ..audio.leak import LATEST, leaks
from ..audio.microphone import Capture, Microphone
from ..audio.samples import Samples, decibels
from ..display.jsonlines import emit
from ..display.terminal import complain, show
from ..errors import Failure
from ..hearing import fetching, library
from ..hearing.choice import Recognisers
from ..hearing.recognisers import kinds
from ..show.faults import Fault
from ..show.observer import Observer
from ..show.rules import Act
from ..speech.voice import Voice
from .stage import Stage

QUIET_FOR, RING_FOR, RING_MARGIN = 1.5, 2.0, 0.2
FAINT, MOST_CLIPPED, CLEAR = -45.0, 0.001, 12.0
Grade = Literal["ok", "warning", "failed"]
Result = TypeVar("Result")


class _TappedMicrophone(Microphone):
    """Keeps what it hears, for measuring."""

    def __init__(self, wanted: str) -> None:
        super().__init__(wanted)
        self.captured: list[Capture] = []

    def read(self, timeout: float) -> Capture | None:
        if capture := super().read(timeout):
            self.captured.append(capture)
        return capture

    def gather(self, until: Callable[[], float]) -> list[Capture]:
        self.captured = []
        while time.monotonic() < until():
            self.read(0.05)
        return self.captured


class SoundCheck(Observer):
    def __init__(self, stage: Stage) -> None:
        self._stage, self._rules = stage, stage.settings.rules()
        self._findings: list[tuple[Grade, str]] = []
        self._status = self._questions = 0

    def run(self, wait: float) -> int:
        stage = self._stage
        self._attempt("devices", self._list_devices)
        microphone = stage.enter_context(closing(_TappedMicrophone(stage.settings.input)))
        device = self._attempt("microphone", microphone.find, lambda found: found.name)
        lines = stage.repertory(Act((self._rules,)))
        self._attempt("voice", lambda: stage.add_voice(lines), _fine)
        if self._attempt("model", self._load_models) and (self._rules.cue or self._rules.hold):
            self._attempt("cue words", self._check_cue_words, _fine)
        if device and not self._status:
            self._attempt("microphone", lambda: microphone.open(device))
        if not self._status:
            floor = self._measure_room(microphone)
            self._trial(microphone, floor, wait)
        return self._conclude()

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        self._questions += isinstance(event, Ask)

    def _attempt(
        self, name: str, step: Callable[[], Result], detail: Callable[[Result], str] | None = None
    ) -> Result | None:
        try:
            result = step()
        except Failure as failure:
            self._status = max(self._status, failure.status)
            self._note(name, "failed", str(failure))
            return None
        if detail:
            self._note(name, "ok", detail(result))
        return result

    def _note(self, name: str, grade: Grade, detail: str, **figures: float | None) -> None:
        self._findings.append((grade, detail))
        if self._stage.json:
            emit({"event": "check", "name": name, "grade": grade, "detail": detail, **figures})
        else:
            style = {"ok": "", "warning": "yellow", "failed": "bold red"}[grade]
            show(f"{grade:8}{name}: {detail}", style=style)

    def _prompt(self, text: str) -> None:
        emit({"event": "prompt", "text": text}) if self._stage.json else show(text, style="cyan")

    def _list_devices(self) -> None:
        with closing(sound_worker()) as worker:
            for each in listed(worker):
                if self._stage.json:
                    emit({"event": "device", **asdict(each)})
                else:
                    mark = " (default)" * each.default
                    show(f"{each.direction:8}{each.index}: {each.name}, {each.rate} Hz{mark}")

    def _load_models(self) -> Recognisers:
        settings = self._stage.settings
        # With no model at all, the stage fetches them.
        if settings.language == ENGLISH and library.find(settings.model):
            for failure in fetching.complete(settings.model, settings.recogniser).values():
                complain(failure)
        recognisers = self._stage.recognisers
        detail = f"hearing with {recognisers.titles}"
        for kind in filter(library.is_large, kinds()):
            if kind.name not in library.find(settings.model) and not library.cannot_run(kind):
                advice = f"For a stage, {kind.title} hears better in noise: {library.command(kind)}"
                detail += f". {advice}"
        if recognisers.warnings:
            self._note("model", "warning", " ".join(recognisers.warnings))
        else:
            self._note("model", "ok", detail)
        return recognisers

    def _check_cue_words(self) -> None:
        self._stage.ear(self._stage.session(self._rules.show(), self._rules))

    def _measure_room(self, microphone: _TappedMicrophone) -> float:
        stage, voice = self._stage, self._stage.voice
        assert voice
        self._prompt("Stay quiet for a few seconds.")
        end = time.monotonic() + QUIET_FOR
        floor = acoustics.noise(_joined(microphone.gather(lambda: end)))
        self._note("noise", "ok", f"{floor:.0f} dBFS", decibels=round(floor, 1))

        text = self._rules.pack.say["soundcheck"]
        if stage.settings.earpiece:
            voice.say(Line(text["earpiece"], Audience.SECRET))
            self._look_for_leak(voice, microphone.gather(lambda: voice.silent_since + LATEST))
        voice.say(Line(text["voice"]))
        heard = microphone.gather(lambda: voice.silent_since + RING_FOR)
        while not stage.inbox.empty():
            if isinstance(fault := stage.inbox.get(), Fault) and not fault.over:
                self._note(fault.part, "failed", fault.message)
        levels = [(each.at, decibels(each.block.samples)) for each in heard]
        ring = acoustics.ring(levels, voice.silent_since, floor)
        if ring is None:
            self._note("ring", "ok", "the microphone does not hear the voice", seconds=None)
        elif (needed := math.ceil((ring + RING_MARGIN) * 10) / 10) > stage.settings.ring:
            cure = f"Use --ring {needed}, or repeat this check with --save."
            self._note("ring", "warning", f"The voice rings for {ring:.1f} s. {cure}", seconds=ring)
            stage.settings = replace(stage.settings, ring=needed)
        else:
            self._note("ring", "ok", f"the voice rings for {ring:.1f} s", seconds=round(ring, 2))
        return floor

    def _look_for_leak(self, voice: Voice, heard: list[Capture]) -> None:
        if not voice.whispered:  # The earpiece is lost, which is reported.
            return
        leak = leaks(voice.whispered.pop(), heard)
        self._stage.settings = replace(self._stage.settings, leak=leak)
        if leak:
            cure = "Turn it down, or repeat this check with --save to stay deaf while it speaks."
            self._note("leak", "warning", f"The microphone hears the earpiece. {cure}")
        else:
            self._note("leak", "ok", "the microphone does not hear the earpiece")

    def _trial(self, microphone: _TappedMicrophone, floor: float, wait: float) -> None:
        stage, rules = self._stage, self._rules
        session = stage.session(rules.show(), rules)
        session.observers.append(self)
        hearing = stage.hearing(session, microphone, None)
        order = (
            *map(repr, wordings(rules.cue)[:1]),
            "four arranged cards",
            *map(repr, wordings(rules.hold)[:1]),
        )
        self._prompt(f"Trial round: from where you will stand, say {', then '.join(order)}.")
        microphone.captured = []
        while not session.reveals and hearing.t < wait:
            session.run(hearing.poll(0.05, paused=False))
        stage.finish(session)

        sound = _joined(microphone.captured)
        measured = acoustics.levels(sound)
        level, margin = measured.speech, measured.speech - floor
        figures = {"decibels": round(level, 1), "clipped": round(measured.clipped, 4)}
        if not sound.any():
            self._note(
                "level", "failed", "The microphone gives pure silence. Is it muted or denied?"
            )
        elif measured.clipped > MOST_CLIPPED:
            self._note(
                "level", "warning", "The sound is clipping. Turn the microphone down.", **figures
            )
        elif level < FAINT or margin < CLEAR:
            detail = f"Speech is at {level:.0f} dBFS, {margin:.0f} dB above the noise. Come closer."
            self._note("level", "warning", detail, **figures)
        else:
            self._note("level", "ok", f"speech at {level:.0f} dBFS, with no clipping", **figures)
        if not session.reveals:
            self._note("trial", "failed", f"No round was heard in {wait:.0f} s.")
        elif self._questions:
            self._note("trial", "warning", "The round needed a question. Speak closer, or slower.")
        else:
            self._note("trial", "ok", "revealed first time")

    def _conclude(self) -> int:
        failed, warned = (
            [d for g, d in self._findings if g == grade] for grade in ("failed", "warning")
        )
        verdict = "Ready for the show."
        if failed or warned:
            verdict = f"Not ready. {failed[0]}" if failed else f"Usable, but: {' '.join(warned)}"
        if self._stage.json:
            emit({"event": "soundcheck", "ready": not failed, "verdict": verdict})
        else:
            show(verdict, style="bold")
        if self._status:
            complain(failed[0])
        return self._status or int(bool(failed))


def _fine(_: object) -> str:
    return "ready"


def _joined(captured: list[Capture]) -> Samples:
    return np.concatenate([np.zeros(0, np.float32), *(each.block.samples for each in captured)])
