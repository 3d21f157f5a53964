"""The recognisers, the microphone and the voice: opened when first needed, and closed together."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from fifthcard_grammars.interpreter import Interpreter
from fifthcard_grammars.replies import Line

from ..errors import Missing
from ..hearing.choice import Recognisers
from ..setup.settings import Settings
from ..show.faults import Fault, Trouble
from ..show.inbox import Inbox
from ..show.rules import Act, Rules
from .live import Listening, WallClock
from .loop import Session, Speaker

if TYPE_CHECKING:
    from ..audio.microphone import Microphone
    from ..hearing.ear import Ear
    from ..speech.clips import Clips
    from ..speech.voice import Voice
    from .hearing import Hearing


class Devices(ExitStack):
    def __init__(self, settings: Settings, fetch_missing: bool = False) -> None:
        super().__init__()
        self._fetch_missing = fetch_missing
        self.settings, self.inbox = settings, Inbox()
        self.has_microphone = False
        self.recording = ""  # Where the microphone's sound is being kept.
        self.voice: Voice | None = None
        self.speaker: Speaker | None = None

    @cached_property
    def recognisers(self) -> Recognisers:
        settings = self.settings
        return Recognisers.chosen(
            settings.pack, settings.model, settings.recogniser, self._fetch_missing
        )

    def ear(self, session: Session) -> "Ear":
        return self.recognisers.ear(session.interpreter, lambda: session.dialogue.vocabulary)

    def try_phrases(self, act: Act, rules: Rules) -> None:
        """Find any word that the model lacks now, and not when its trick comes."""
        interpreter, trick = Interpreter(rules.pack), rules.turn().trick()
        interpreter.expect(act.phrases(rules), rules.signals)
        self.recognisers.ear(interpreter, lambda: trick.vocabulary)

    @cached_property
    def clips(self) -> "Clips":
        from ..speech.clips import Clips

        settings = self.settings
        return self.enter_context(closing(Clips(settings.pack, settings.voice, settings.rate)))

    def add_voice(self, lines: list[Line]) -> None:
        """Open the outputs. With no `lines` to render now, the synthesiser is started instead."""
        from ..audio.player import Player
        from ..speech.voice import Voice

        loudspeaker = Player(self.settings.output)
        earpiece = Player(self.settings.earpiece) if self.settings.earpiece else None
        for player in filter(None, (loudspeaker, earpiece)):
            self.callback(player.close)
        if lines:
            self.clips.prepare(lines)
        else:
            self.clips.warm_up()
        public = loudspeaker.open()
        if earpiece and earpiece.open() == public:
            raise Missing(
                f"The earpiece and the loudspeaker are both {public.name!r}. Choose another."
            )
        voice = Voice(self.clips, loudspeaker, earpiece, self.inbox.put)
        self.voice = self.speaker = self.enter_context(closing(voice))

    def save_speech(self, path: Path) -> None:
        from ..audio.player import CLIP_RATE
        from ..audio.recorder import Recorder
        from ..speech.voice import SavedVoice

        recorder = self.enter_context(closing(Recorder(path, CLIP_RATE)))
        self.speaker = SavedVoice(self.clips, recorder, self.voice)

    def prepare(
        self, lines: list[Line], microphone: bool, silent: bool
    ) -> Callable[..., Listening]:
        """Open what a live session needs. Return a function that starts listening for one."""
        if not microphone:
            try:
                if not silent:
                    self.add_voice(lines)
            except Missing as error:  # The keyboard is the last resort, so it needs nothing else.
                if self.settings.output or self.settings.earpiece or self.settings.voice:
                    raise
                self.inbox.put(Fault(Trouble.VOICE, f"Replies are printed only. {error}"))
            return lambda session, record=None: WallClock(self.voice)
        self.recognisers  # noqa: B018
        from ..audio.microphone import Microphone

        self.has_microphone = True
        device = self.enter_context(closing(Microphone(self.settings.input)))
        try:
            if not silent:
                self.add_voice(lines)
        finally:
            found = device.find()  # A missing microphone is the more useful thing to be told.

        def listen(session: Session, record: Path | None = None) -> "Hearing":
            hearing = self.hearing(session, device, record)
            device.open(found)
            return hearing

        return listen

    def hearing(self, session: Session, device: "Microphone", record: Path | None) -> "Hearing":
        from ..audio.recorder import Recorder
        from ..audio.samples import RATE
        from .hearing import Hearing

        ear = self.ear(session)
        recorder = self.enter_context(closing(Recorder.in_folder(record, RATE))) if record else None
        self.recording = str(recorder.path.resolve()) if recorder else ""
        ring, leak = self.settings.ring, self.settings.leak
        return Hearing(device, ear, self.voice, ring, session.observers, recorder, leak)

    def finish(self, session: Session) -> None:
        """Let the voice end its sentence, and report what went wrong with it."""
        if self.voice:
            self.voice.finish()
        while not self.inbox.empty():
            if isinstance(message := self.inbox.get(), Fault):
                session.tell(message)
