"""The five-card trick's row, and its fifth card."""

from collections.abc import Sequence

from fifthcard_engine import Card
from fifthcard_engine.cards import JOKERS
from fifthcard_engine.codes import ROW, Secret
from fifthcard_engine.events import Event
from fifthcard_engine.phases import Phase
from fifthcard_engine.tricks.five_card import CLEAR, Show
from fifthcard_engine.tricks.five_card.events import Countdown, Miss, ReadBack, Reveal
from fifthcard_grammars.replies import Line

from .class_rounds import ClassRounds
from .trick import Json, TrickView, bar, sentences


class FiveCardView(TrickView):
    def __init__(self, show: Show, rounds: ClassRounds) -> None:
        super().__init__()
        self._show, self._rounds = show, rounds
        self._places: list[Json] = []
        self._told: tuple[Card | None, ...] = ()  # As much of the row as the audience may see.
        self._secret: Secret | None = None  # Known, and not yet revealed.
        self._countdown: Countdown | None = None
        self._reveal: Reveal | None = None  # It stays until the next round starts.
        self._spoken = False

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        match event:
            case Reveal():
                self._spoken &= self._reveal is not None and self._reveal.secret == event.secret
                self._reveal, self.answer = event, sentences(lines)
                self._rounds.add(event, self._show.code)
            case Miss():
                self._rounds.withdraw()
            case Countdown():
                self._countdown = event
            case ReadBack():
                self._countdown = None

    def voiced(self, reveal: Event) -> None:
        self._spoken |= reveal is self._reveal

    def stepped(self) -> None:
        show = self._show
        question, answer = show.question, show.answer
        asked = question.position if question else None
        self._places = [
            {
                "card": str(slot),
                "doubtful": share < CLEAR or not isinstance(slot, Card) or n == asked,
            }
            for n, (slot, share) in enumerate(show.places(), 1)
        ]
        self._told, self._secret = show.round.told, answer.secret if answer else None
        if not show.on_table:
            self._reveal = None
        if show.round.belief.leader.corrects:
            self.answer = []
            self._rounds.withdraw()
        if show.phase is not Phase.READING_BACK:
            self._countdown = None

    def audience(self) -> Json:
        row = self._reveal.shown if self._reveal else self._told
        cards = [str(slot) if isinstance(slot, Card) else None for slot in row]
        view: Json = {"cards": cards + [None] * (ROW - len(cards)), "fifth": None}
        if self._reveal and self._spoken:
            card, coin = self._reveal.secret
            view |= {"fifth": str(card)} | ({"coin": coin} if coin else {})
        return view

    def performer(self) -> Json:
        reveal = self._reveal
        revealed = reveal and [{"card": str(slot), "doubtful": False} for slot in reveal.shown]
        secret = reveal.secret if reveal else self._secret
        return {
            "hasRow": True,
            "jokers": JOKERS[0] in self._show.code.deck,
            "places": revealed or self._places,
            "fifth": secret and str(secret.card),
            "coin": secret and secret.coin,
            "revealed": reveal is not None,
            "countdown": bar(self._countdown),
        }
