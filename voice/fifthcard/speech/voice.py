"""Speaking lines in order, each to its audience, without ever holding up the session."""

import math
import queue
import threading
import time
from collections.abc import Callable

from fifthcard_grammars.replies import Audience, Line

from ..audio.player import CLIP_RATE, Player
from ..audio.recorder import Recorder
from ..errors import BadInput, Missing, cause
from ..session.items import Fault, Trouble
from .clips import Clips

CHECK_EVERY = 1.0
Cue = Callable[[], None] | None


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
        self._lines: queue.Queue[tuple[Line, Cue, int]] = queue.Queue()
        self._hushes, self._silent_since, self._closed = 0, -math.inf, False
        self._playing: Player | None = None
        self._troubles: set[Trouble] = set()
        threading.Thread(target=self._run, daemon=True).start()

    @property
    def silent_since(self) -> float:
        """Return when it last stopped sounding, or infinity while it has something to say."""
        return math.inf if self._lines.unfinished_tasks else self._silent_since

    def say(self, line: Line, at_climax: Cue = None) -> None:
        """Queue a line. `at_climax` is called as its last sentence starts, or fails to."""
        if self._earpiece or line.audience is not Audience.SECRET:
            self._lines.put((line, at_climax, self._hushes))

    def play(self, clip: bytes) -> None:
        """Play a clip on the loudspeaker and wait for its end. Nothing else may be queued."""
        self._play(self._loudspeaker, clip)

    def hush(self) -> None:
        """Drop everything that has not been said yet."""
        self._hushes += 1
        if playing := self._playing:
            playing.interrupt()

    def finish(self) -> None:
        while self._lines.unfinished_tasks:
            time.sleep(0.02)

    def close(self) -> None:
        self._closed = True
        self.hush()
        for player in filter(None, (self._loudspeaker, self._earpiece)):
            player.interrupt()
        self._clips.close()

    def _run(self) -> None:
        while not self._closed:
            try:
                line, at_climax, hushes = self._lines.get(timeout=CHECK_EVERY)
            except queue.Empty:
                if self._earpiece and not self._closed:  # Nothing else would show that it is lost.
                    self._play(self._earpiece, b"")
                continue
            try:
                if hushes == self._hushes:
                    self._speak(line, at_climax, hushes)
            finally:
                self._lines.task_done()

    def _speak(self, line: Line, at_climax: Cue, hushes: int) -> None:
        private = line.audience is not Audience.PUBLIC
        player = self._earpiece if private and self._earpiece else self._loudspeaker
        sentences = self._rendered(line)
        if at_climax:
            if build_up := b"".join(sentences[:-1]):
                self._play(player, build_up)
            at_climax()
            sentences = sentences[-1:]
        if sentences and hushes == self._hushes:
            self._play(player, b"".join(sentences))
            self._silent_since = time.monotonic()

    def _rendered(self, line: Line) -> list[bytes]:
        for _ in range(2):  # The second try has a new synthesiser.
            try:
                sentences = self._clips.of(line)
            except (Missing, OSError) as error:
                self._note(Trouble.VOICE, str(error))
            else:
                self._note(Trouble.VOICE)
                return sentences
        return []

    def _play(self, player: Player, clip: bytes) -> None:
        part = Trouble.EARPIECE if player is self._earpiece else Trouble.LOUDSPEAKER
        self._playing = player if clip else None
        try:
            player.play(clip)
        except Missing:
            self._note(part, f"The {part} is lost. Its words are shown here only.")
        else:
            self._note(part)
        finally:
            self._playing = None

    def _note(self, part: Trouble, problem: str = "") -> None:
        """Report a part when it fails and when it works again, once each."""
        if bool(problem) != (part in self._troubles) and not self._closed:
            self._troubles ^= {part}
            self._report(Fault(part, problem or f"The {part} works again.", over=not problem))


class SavedVoice:
    """Writes what the loudspeaker would say to a WAV file, and passes it on to any real voice."""

    def __init__(self, clips: Clips, recorder: Recorder, then: Voice | None = None) -> None:
        self._clips, self._recorder, self._then = clips, recorder, then

    def say(self, line: Line, at_climax: Cue = None) -> None:
        if line.audience is not Audience.SECRET:
            try:
                self._recorder.write(b"".join(self._clips.of(line)) + bytes(CLIP_RATE))
            except OSError as error:
                raise BadInput(f"Cannot write {self._recorder.path}: {cause(error)}.") from error
        if self._then:
            self._then.say(line, at_climax)
        elif at_climax:
            at_climax()
