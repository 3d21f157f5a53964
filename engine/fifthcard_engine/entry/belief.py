"""Every live reading of the row, with its weight."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf

from ..cards import UNKNOWN, Card, Row, Slot, common
from ..utterances import Tokens, Utterance, Weights, cards_in
from . import clues, edits
from .corrections import is_plain_list, unstuttered
from .draft import Draft, Latest, Scene
from .meanings import MISHEARD_TWICE
from .talk import LastRound, Talk
from .weighing import Drafts, after, merged

# People mostly read the right number of cards, so a hearing that gives another counts for less.
MISCOUNTED = 0.1
CONCEIVABLE = 0.1
STARTS_AGAIN = 0.3  # The odds of that, against going on.
FAINTEST = 1e-4  # The least share of an utterance's sound for which a draft is followed.


@dataclass(frozen=True, slots=True)
class Belief:
    drafts: Drafts = ((Draft(), 1.0),)
    talk: Talk = field(default_factory=Talk)
    weights: Weights = field(default_factory=dict, repr=False)  # Those of the language last heard.

    @classmethod
    def sure_of(cls, row: Row) -> "Belief":
        return cls(((Draft.of(row), 1.0),))

    def after_reveal(self, row: Row, hidden: Card) -> "Belief":
        """Begin the next round, in which a card may be a recap, a correction or a complaint."""
        talk = self.talk
        listed, unechoed = talk.run == talk.named, talk.listed and talk.named == row
        return Belief(talk=Talk(last=LastRound(row, hidden), listed=listed, unechoed=unechoed))

    @property
    def leader(self) -> Draft:
        return self.drafts[0][0]

    def share(self, test: Callable[[Draft], object]) -> float:
        return sum(weight for draft, weight in self.drafts if test(draft))

    def places(self, length: int) -> list[tuple[Slot, float]]:
        """Return the likeliest card at each place that is probably filled, with its share."""
        places = []
        for index in range(length):
            shares: dict[Slot, float] = defaultdict(float)
            for draft, weight in self.drafts:
                if index < len(draft.row):
                    shares[draft.row[index]] += weight
            if sum(shares.values()) <= 0.5:
                break
            places.append(max(shares.items(), key=lambda item: item[1]))
        return places

    def hear(self, utterance: Utterance, scene: Scene, pause: float | None = None) -> "Belief":
        """Take words that came after `pause` seconds of silence, if that is known."""
        start, weights = self, utterance.weights or self.weights
        if utterance.probably(lambda tokens: self._is_read_anew(tokens, scene)):
            start, scene = self.only(Draft()), scene._replace(answering=True)
        elif self._goes_on_with_a_list(utterance):
            start = replace(self, talk=self.talk._replace(last=None))
            scene = scene._replace(answering=not scene.asleep)
        forks, talks = [], []
        least = FAINTEST * utterance.readings[0].weight * start.drafts[0][1]
        for reading in map(unstuttered, utterance.readings):
            drafts = tuple(each for each in start.drafts if each[1] * reading.weight >= least)
            if not drafts:
                continue
            found, talk = clues.clues(start.talk, utterance, reading, pause)
            for clue in found:
                drafts = after(clue, drafts, scene, weights)
            full = sum(weight for draft, weight in drafts if len(draft.row) == scene.length)
            likelihood = reading.weight * max(full, MISCOUNTED)
            if start.leader.latest is Latest.ASKED:
                likelihood *= max(start._fit(reading.tokens), MISHEARD_TWICE)
            forks += [(draft, weight * likelihood) for draft, weight in drafts]
            talks.append(talk)
        return Belief(merged(forks), talks[0], weights)

    def after_silence(self, seconds: float, scene: Scene) -> "Belief":
        """Take a silence that has reached one of the lengths in `SILENCES`."""
        clue, run = clues.silence(self.talk, seconds), self.talk.run
        even = seconds > clues.SILENCES[0] and len({*run}) == len(run) == scene.length
        if even and self.leader.row in (run, run[1:]) and not self.recaps(run):
            return self.as_seen(run)  # So the first of them was no echo of the last round.
        waited = replace(self, drafts=after(clue, self.drafts, scene, self.weights))
        stopped = seconds == clues.SILENCES[-1] and len({*self.talk.named}) == scene.length
        return waited.at_the_end(scene.length) if stopped else waited

    def finished(self) -> "Belief":
        """Return what to believe if the rest of a card or of a correction is not coming."""

        def closed(draft: Draft) -> Draft:
            if draft.disowned:
                return edits.put(draft, draft.focus, UNKNOWN, Latest.MENDED)
            return draft._replace(latest=Latest.ADDED) if draft.open and not draft.asked else draft

        return self.changed(closed)

    def asking(self, position: int | None, length: int) -> "Belief":
        """Prepare for the reply to a question about one place or, with None, the whole row."""
        if position is None:
            return self.only(self.leader._replace(latest=Latest.ASKED_ALL, disowned=False))
        shortest = length if self.share(lambda d: len(d.row) >= length) > 0.5 else position
        asked = (
            (draft._replace(focus=position - 1, latest=Latest.ASKED, disowned=False), weight)
            for draft, weight in self.drafts
            if len(draft.row) >= shortest
        )
        return replace(self, drafts=merged(asked))

    def spoken_to(self) -> "Belief":
        """Once a question has been put, a "no" from before it is not about the next card."""
        return replace(self, talk=self.talk._replace(words=(), tokens=()))

    def reminded(self) -> "Belief":
        """Hearing the count, someone who has read more cards than that will start again."""
        again = (
            (d._replace(latest=Latest.ASKED_ALL), w * STARTS_AGAIN) for d, w in self.drafts if d.row
        )
        return replace(self, drafts=merged((*self.drafts, *again)))

    def expects(self, utterance: Utterance) -> bool:
        """Tell whether a reply names a card that the place in question was thought to hold."""
        return utterance.weigh(lambda tokens: self._fit(tokens) > 0).get(True, 0.0) > CONCEIVABLE

    def at_the_end(self, length: int) -> "Belief":
        """Take the row to be full, if it conceivably is of cards that were plainly heard."""
        named = {*self.talk.named}
        whole = [(d, w) for d, w in self.drafts if len(d.row) == length and {*d.row} <= named]
        doubted = len(self.places(length)) < length and sum(w for _, w in whole) > CONCEIVABLE
        return replace(self, drafts=merged(whole)) if doubted else self

    def recaps(self, row: Row) -> bool:
        """Tell whether these cards all belong to the last round."""
        last = self.talk.last
        return last is not None and all(slot in (*last.row, last.hidden) for slot in row)

    @property
    def is_plainly_read(self) -> bool:
        """Tell whether the likeliest row was read out with nothing else."""
        return {*self.leader.row} == {*self.talk.run}

    @property
    def repeats_the_last_row(self) -> bool:
        last, leader = self.talk.last, self.leader
        return last is not None and leader.row == last.row and not leader.corrects

    def or_read_again(self, utterance: Utterance) -> "Belief":
        """The last row with nothing else is no recap, but a new round."""
        plain = utterance.probably(is_plain_list) and not utterance.amid_talk
        cards = (*self.talk.plain, *utterance.cards) if plain else ()
        if (last := self.talk.last) is None:
            return self
        if cards[-len(last.row) :] == last.row:
            return Belief.sure_of(last.row)
        return replace(self, talk=self.talk._replace(plain=cards[-len(last.row) :]))

    def abandoned(self) -> "Belief":
        """Give the row up, but know its cards if they are named again."""
        row = self.leader.row
        last = LastRound(row, self.talk.named[-1]) if self.talk.named else None
        return Belief(talk=self.talk._replace(last=last, age=0.0, longest_pause=inf))

    def sure(self, row: Row) -> "Belief":
        return self.only(Draft.of(row)._replace(corrects=self.leader.corrects))

    def as_seen(self, row: Row) -> "Belief":
        """Someone who sees the row would mend its length, so only drafts of that length stand."""
        if not (seen := [(d, w) for d, w in self.drafts if len(d.row) == len(row)]):
            return self.sure(row)
        return replace(self, drafts=merged(seen)).cut_to(len(row))

    def cut_to(self, length: int) -> "Belief":
        return self.changed(lambda d: Draft.of(d.row[:length])._replace(corrects=d.corrects))

    def with_card(self, position: int, card: Card) -> "Belief":
        return self.changed(lambda draft: edits.put(draft, position - 1, card, Latest.MENDED))

    def only(self, draft: Draft) -> "Belief":
        return replace(self, drafts=((draft, 1.0),))

    def changed(self, change: Callable[[Draft], Draft]) -> "Belief":
        return replace(self, drafts=merged((change(d), weight) for d, weight in self.drafts))

    def _fit(self, reply: Tokens) -> float:
        """Return the share of drafts in which the place in question holds a card of a reply."""
        named = [*filter(None, map(clues.slot_of, reply))]
        return self.share(
            lambda d: (
                d.latest is Latest.ASKED and any(common(slot, d.row[d.focus]) for slot in named)
            )
        )

    def _goes_on_with_a_list(self, utterance: Utterance) -> bool:
        """A file of bare cards holds no recaps, though it may give each answer after its row."""
        last, plain = self.talk.last, utterance.probably(is_plain_list) and not utterance.amid_talk
        if last is None or utterance.t is not None or not plain:
            return False
        answers = (*self.talk.named, *utterance.cards) == (last.hidden,)
        return self.talk.unechoed if answers else self.talk.listed

    def _is_read_anew(self, tokens: Tokens, scene: Scene) -> bool:
        """A whole row in one breath, with nothing else, stands in place of whatever went before."""
        cards = cards_in(tokens)
        if not (len(cards) == len({*cards}) == scene.length > 2 and is_plain_list(tokens)):
            return False
        recaps = sum(self.recaps((card,)) for card in cards) > 2
        return not (scene.asleep or recaps)
