"""A sitting with the coach, answered from its JSON alone and never from its own solutions."""

from itertools import combinations, permutations

from fifthcard_engine import Convention
from fifthcard_engine.cards import card_or_joker
from fifthcard_engine.coach import Coach
from fifthcard_engine.coach.course import code_course, stack_course
from fifthcard_engine.coach.dealer import Dealer
from fifthcard_engine.coach.progress import Record
from fifthcard_engine.codes import CODES
from fifthcard_engine.codes.kleber.sums import NUMBERS, read
from fifthcard_engine.skills import Skill
from fifthcard_engine.stacks import STACKS
from fifthcard_engine.utterances import Drill
from fifthcard_grammars.language import language
from tests.support.talk import Talk

HAND = "5S JH 9C 2D JS"
ALL_CODES = CODES | {"by sum": Convention(key="sum")}


class Sitting(Talk):
    def __init__(self, drill, code="standard", stack=None, record=None, lesson=None, bottom=None):
        self.code, self.stack = ALL_CODES[code], stack or STACKS["stebbins"]
        course = stack_course(stack) if stack else code_course(self.code)
        first = next((each for each in course.lessons if each.name == lesson), None)
        dealer = Dealer(self.code, self.stack, bottom or self.stack.bottom, seed=1)
        goal = Skill.STACK if stack else Skill.READ
        coach = Coach(dealer, Drill(drill), record or Record(), course=goal, lesson=first)
        super().__init__(coach, convention=self.code)

    @property
    def question(self):
        return self.named("question")[-1]

    @property
    def right(self):
        return right_answer(self.question, self.code, self.stack)

    def answer(self, times=1, thinking=0.0):
        for _ in range(times):
            self.wait(thinking)
            assert self.say(self.right, wait=0)[0]["right"], self.question

    def until(self, kind):
        for _ in range(50):
            if self.question["kind"] == kind:
                return self
            self.say("skip")
        raise AssertionError(f"{kind} was never asked")

    def finish(self):
        for _ in range(400):
            if any(each["finished"] for each in self.named("passed")):
                return [each["lesson"] for each in self.named("passed")]
            self.answer()
        raise AssertionError("the course never ends")


def right_answer(question, code, stack=None):
    """Return the words that answer a `question` event."""
    value = _solved(question, code, stack)
    if isinstance(value, int):
        return language().number(value)
    return " ".join(each if isinstance(each, str) else language().card(each) for each in value)


def _solved(question, code, stack):
    cards = [card_or_joker(each) for each in question["cards"]]
    kind, coin, signal = question["kind"], question.get("coin"), question.get("signal")
    cheney = isinstance(code, Convention)
    height = code.height if cheney else NUMBERS.get

    def signalled(row):
        return (code.steps(row), None) if cheney else _read(code, row)

    match kind:
        case "at":
            return [stack.order(card_or_joker(question["bottom"]))[question["position"] - 1]]
        case "find":
            return stack.order(card_or_joker(question["bottom"])).index(cards[0]) + 1
        case "next":
            return [stack.cards[(stack.cards.index(cards[0]) + 1) % 52]]
        case "read":
            return [each for each in code.decode(cards) if each]
        case "arrange":
            return code.rows(cards, coin)[-1]
        case "deck":
            hand = [card_or_joker(each) for each in HAND.split()]
            row = code.rows(hand, coin)[0]
            return [*row, *set(hand) - set(row)]
        case "pair":
            return [(b, a) for a, b in combinations(cards, 2) if a.suit == b.suit][-1]
        case "ahead":
            return [cards[0]._replace(rank=(cards[0].rank + signal - 1) % 13 + 1)]
        case "gap":
            return (cards[1].rank - cards[0].rank) % 13
        case "hide" if cheney:
            return [cards[(cards[1].rank - cards[0].rank) % 13 <= 6]]
        case "hide":
            return [sorted(cards, key=height)[sum(map(height, cards)) % 5]]
        case "sort":
            return sorted(cards, key=height)
        case "value":
            return NUMBERS[cards[0]]
        case "number":
            return signalled(cards)[0]
    return next(row for row in permutations(cards) if signalled(row) == (signal, coin))


def _read(code, row):
    sums = read([NUMBERS[card] for card in row], code.orders)
    return sums.signal, sums.coin
