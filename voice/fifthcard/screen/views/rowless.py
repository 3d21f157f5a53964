"""Any trick without a row. The audience sees only what it is told aloud."""

from collections.abc import Sequence

from fifthcard_engine.events import Audience, Event, Held
from fifthcard_engine.pace import Continued
from fifthcard_engine.programme import Programme
from fifthcard_engine.tricks import TRICKS
from fifthcard_engine.tricks.five_card.events import Countdown
from fifthcard_engine.tricks.routine import Instruction
from fifthcard_grammars.replies import Line

from .trick import ANSWERS, Json, TrickView, bar, sentences


class RowlessView(TrickView):
    def __init__(self, programme: Programme) -> None:
        super().__init__()
        name = programme.names[programme.number - 1]
        # The name of a trick with a stack would give its method away.
        self._name = "card-and-number" if "stack" in TRICKS[name].options else name
        self._programme, self._same_breath = programme, False
        self._asking = False  # The instruction is a question, which a held answer has settled.
        self._countdown: Countdown | None = None
        self._step: Instruction | None = None
        self._instructions: list[str] = []
        self._held: str | None = None
        self._reveal: Event | None = None
        self._spoken = False

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        if not isinstance(event, Continued):
            self._follow(event, lines)
        # The last step is the climax, which is for the voice to give.
        if self._step and self._step.step < self._step.of:
            public = [line.text for line in lines if line.audience is Audience.PUBLIC]
            self._instructions += [text for text in public if text not in self._instructions]

    def _follow(self, event: Event, lines: Sequence[Line]) -> None:
        self._keep(event, lines)
        if isinstance(event, Countdown):
            self._countdown = event
        self._reveal, self._spoken = event if event.name == "reveal" else None, False
        step = event if isinstance(event, Instruction) else None
        if not (step and self._step and step.step == self._step.step):
            self._instructions = []
        self._step = step

    def voiced(self, reveal: Event) -> None:
        self._spoken |= reveal is self._reveal

    def stepped(self) -> None:
        waiting, self._same_breath = self._programme.trick.waiting, False
        if not self._programme.counting_down:
            self._countdown = None
        self._held = str(waiting.shown[0]) if waiting and waiting.shown else None

    def audience(self) -> Json:
        facts = self._reveal.facts() if self._reveal and self._spoken else {}
        scene = {
            "trick": self._name,
            "text": " ".join(self._instructions),
            "card": str(facts["card"]) if "card" in facts else None,
            "position": facts.get("position"),
        }
        return super().audience() | {"scene": scene}

    def performer(self) -> Json:
        card = self._reveal and self._reveal.facts().get("card")
        fifth = str(card) if card else self._held
        shown = {"fifth": fifth, "revealed": bool(card), "countdown": bar(self._countdown)}
        return super().performer() | shown

    def _keep(self, event: Event, lines: Sequence[Line]) -> None:
        if event.name in ANSWERS:
            self.answer, self.instruction = sentences(lines), []
        elif isinstance(event, Held):
            self.instruction = [] if self._asking else self.instruction
        elif lines:
            self.instruction = [*(self.instruction if self._same_breath else ()), *sentences(lines)]
            self._same_breath, self._asking = True, event.name == "ask"
