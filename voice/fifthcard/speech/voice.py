"""Speaking lines in order, each to its audience, without ever holding up the session."""

import math
import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from fifthcard_engine.events import Audience
from fifthcard_grammars.replies import Line

from ..audio.leak import Played
from ..audio.player import Player, Watcher
from ..audio.recorder import Recorder
from ..errors import BadInput, Failure, Missing, cause
from ..show.faults import Fault, Trouble
from .clips import Clips, SpokenLine
from .sounds import silence

CHECK_EVERY = 1.0
BETWEEN_SAVED_LINES = 0.5
REMEMBERED = 16  # Of the earpiece's clips.
AtClimax = Callable[[], None] | None


@dataclass
class _Turn:
    """A line that is waiting, or being said."""

    line: Line
    at_climax: AtClimax
    player: Player
    hushed: threading.Event = field(default_factory=threading.Event)

    def reach_climax(self) -> None:
        at_climax, self.at_climax = self.at_climax, None
        if at_climax and not self.hushed.is_set():
            at_climax()


class Voice:
    def __init__(
        self,
        clips: Clips,
        loudspeaker: Player,
        earpiece: Player | None,
        report: Callable[[Fault], None],
    ) -> None:
        self._clips, self._loudspeaker, self._earpiece = clips, loudspeaker, earpiece
        self._report = report
        self._turns: queue.Queue[_Turn] = queue.Queue()
        self._unsaid: list[_Turn] = []
        self._ended_at: dict[Player, float] = {}
        self.whispered = deque[Played](maxlen=REMEMBERED)  # Until a listener clears them.
        self._closed = False
        self._troubles: set[Trouble] = set()
        threading.Thread(target=self._run, daemon=True).start()

    @property
    def silent_since(self) -> float:
        """Return when it last stopped sounding, or infinity while it has something to say."""
        return max(map(self._silent_since, filter(None, (self._loudspeaker, self._earpiece))))

    @property
    def loudspeaker_silent_since(self) -> float:
        return self._silent_since(self._loudspeaker)

    def say(self, line: Line, at_climax: AtClimax = None) -> None:
        """Queue a line. `at_climax` is called once, as the card's name sounds or fails to."""
        private = line.audience is not Audience.PUBLIC
        player = self._earpiece if private and self._earpiece else self._loudspeaker
        turn = _Turn(line, at_climax, player)
        if self._earpiece or line.audience is not Audience.SECRET:
            self._unsaid.append(turn)
            self._turns.put(turn)
        else:
            turn.reach_climax()

    def play(self, clip: bytes) -> None:
        """Play a clip on the loudspeaker and wait for its end. Nothing else may be queued."""
        self._play(self._loudspeaker, clip)

    def hush(self) -> None:
        """Stop in mid-word and drop what is queued, with any climax that has not been reached."""
        for turn in reversed(tuple(self._unsaid)):
            turn.hushed.set()

    def withdraw(self, line: Line) -> None:
        """Hush this line alone, if it has not been said yet."""
        for turn in tuple(self._unsaid):
            if turn.line is line:
                turn.hushed.set()

    def finish(self) -> None:
        while self._unsaid and not self._closed:
            time.sleep(0.02)

    def close(self) -> None:
        self._closed = True
        self.hush()
        for player in filter(None, (self._loudspeaker, self._earpiece)):
            player.close()
        self._clips.close()

    def _silent_since(self, player: Player) -> float:
        if any(turn.player is player for turn in tuple(self._unsaid)):
            return math.inf
        return self._ended_at.get(player, -math.inf)

    def _run(self) -> None:
        while not self._closed:
            try:
                turn = self._turns.get(timeout=CHECK_EVERY)
            except queue.Empty:
                if self._earpiece:  # Nothing else would show that it is lost.
                    self._play(self._earpiece, b"")
                continue
            try:
                if not turn.hushed.is_set():
                    self._speak(turn)
            finally:
                self._unsaid.pop(0)

    def _speak(self, turn: _Turn) -> None:
        speech, unnoted = self._rendered(turn.line), turn.player is self._earpiece

        def watch(played: float) -> bool:
            nonlocal unnoted
            if unnoted:
                self.whispered.append(Played(speech.sound, time.monotonic() - played))
                unnoted = False
            if played >= speech.climax:
                turn.reach_climax()
            return not turn.hushed.is_set()

        if speech.sound and not turn.hushed.is_set():
            self._play(turn.player, speech.sound, watch)
            self._ended_at[turn.player] = time.monotonic()
        turn.reach_climax()

    def _rendered(self, line: Line) -> SpokenLine:
        for cured in ("", "The system voice has taken over."):
            try:
                speech = self._clips.of(line)
            except (Failure, OSError) as error:
                if self._closed:
                    break
                self._fail(Trouble.VOICE, str(error))
                self._clips.fall_back()
            else:
                self._recover(Trouble.VOICE, cured)
                return speech
        return SpokenLine(b"", 0.0)

    def _play(self, player: Player, clip: bytes, watch: Watcher = lambda _: True) -> None:
        part = Trouble.EARPIECE if player is self._earpiece else Trouble.LOUDSPEAKER
        try:
            player.play(clip, watch)
        except Missing:
            self._fail(part, f"The {part} is lost. Its words are shown here only.")
        else:
            self._recover(part)

    def _fail(self, part: Trouble, message: str) -> None:
        if part not in self._troubles and not self._closed:
            self._troubles.add(part)
            self._report(Fault(part, message))

    def _recover(self, part: Trouble, message: str = "") -> None:
        if part in self._troubles and not self._closed:
            self._troubles.remove(part)
            self._report(Fault(part, message or f"The {part} works again.", over=True))


class SavedVoice:
    """Writes what the loudspeaker would say to a WAV file, and passes it on to any real voice."""

    def __init__(self, clips: Clips, recorder: Recorder, then: Voice | None = None) -> None:
        self._clips, self._recorder, self._then = clips, recorder, then

    def say(self, line: Line, at_climax: AtClimax = None) -> None:
        if line.audience is not Audience.SECRET:
            try:
                self._recorder.write(self._clips.of(line).sound + silence(BETWEEN_SAVED_LINES))
            except OSError as error:
                raise BadInput(f"Cannot write {self._recorder.path}: {cause(error)}.") from error
        if self._then:
            self._then.say(line, at_climax)
        elif at_climax:
            at_climax()
