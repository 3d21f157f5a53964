from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifthcard_engine import DECK, Card, Suit
from fifthcard_engine.inputs import Button, Tap
from fifthcard_engine.stacks import STACKS, USUAL_BOTTOM, InvalidStack, NoSuchPlace, Stack, stebbins
from tests.support.talk import Talk, cards


@pytest.mark.parametrize(("step", "suits"), [(3, "CHSD"), (4, "SHCD"), (12, "DCSH")])
def test_the_formulas_match_a_dealt_deck_for_every_cut_and_place(step, suits):
    stack, dealt = (
        stebbins(step, suits),
        [Card(n * step % 13 + 1, Suit(suits[n % 4])) for n in range(52)],
    )
    assert set(dealt) == set(DECK)
    for cut, place in product(range(52), range(1, 53)):
        deck = dealt[cut:] + dealt[:cut]
        assert stack.card_at(place, deck[-1]) == deck[place - 1]
        assert stack.place_of(deck[place - 1], deck[-1]) == place


def test_the_usual_stack_and_what_is_refused():
    order = stebbins().order(USUAL_BOTTOM)
    assert (*order[:5], *order[-2:]) == cards("AC 4H 7S TD KC 8S JD")
    for settings in ((13, "CHSD"), (0, "CHSD"), (3, "CHSS"), (3, "CH")):
        with pytest.raises(InvalidStack, match="repeats"):
            stebbins(*settings)
    with pytest.raises(NoSuchPlace):
        stebbins().card_at(53, USUAL_BOTTOM)


@pytest.mark.parametrize(
    ("name", "top", "twenty_seventh", "bottom"),
    [
        ("mnemonica", "4C 2H 7D 3C 4H", "2C", "AH 9D"),
        ("aronson", "JS KC 5C 2H 9S", "5D", "2C 9D"),
        ("eight-kings", "8C KH 3S TD 2C", "8S", "6S JD"),
    ],
)
def test_the_learnt_stacks(name, top, twenty_seventh, bottom):
    order = STACKS[name].order(STACKS[name].bottom)
    assert (*order[:5], order[26], *order[-2:]) == cards(f"{top} {twenty_seventh} {bottom}")


@given(st.permutations(DECK), st.sampled_from(DECK), st.integers(1, 52))
def test_the_cut_brings_any_card_to_any_number(deck, card, number):
    stack = Stack("shuffled", tuple(deck))
    bottom = stack.bottom_for(card, number)
    depth = deck.index(bottom) + 1
    cut = deck[depth:] + deck[:depth]
    assert cut[number - 1] == card
    assert stack.order(bottom) == cut
    assert stack.place_of(card, bottom) == number


def performing(bottom="jack of diamonds", stack="stebbins", hold="", **rules):
    talk = Talk(trick="stack", stack=STACKS[stack], hold=hold, **rules)
    if bottom:
        talk.say(bottom)
    return talk


def outcomes(talk, script):
    """Say each breath, and return what was revealed, cut to, set or asked."""
    events = [event for words in script.split(" / ") for event in talk.say(words)]
    shapes = {
        "reveal": "{card}@{position}",
        "cut": "cut {bottom}",
        "bottom": "bottom {card}",
        "ask": "ask",
        "prompt": "prompt",
    }
    return ", ".join(shapes[e["event"]].format(**e) for e in events if e["event"] in shapes)


def test_a_stebbins_performance():
    talk = performing()
    for words in (
        "top card",
        "next",
        "number fifty two",
        "back",
        "where is the king of clubs",
        "repeat",
    ):
        talk.say(words)
    talk.say("the bottom card is the ace of clubs")
    talk.say("she says twenty-one")
    found = [(event["position"], event["card"]) for event in talk.named("reveal")]
    assert found == [(1, "AC"), (2, "4H"), (52, "JD"), (51, "8S"), (5, "KC"), (5, "KC"), (21, "QH")]


def test_a_misread_bottom_card_can_be_corrected_across_pauses():
    talk = performing("ace of clubs")
    for words in ("no sorry", "jack of", "diamonds", "top"):
        talk.say(words)
    assert talk.reveals == ["AC"]


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ({"thirteen": 0.7, "thirty": 0.3}, "Was that thirteen, or thirty?"),
        ({"ace of clubs": 0.6, "eight of clubs": 0.4}, "Was that ace of clubs, or eight of clubs?"),
        ("sixty", "Give me a number from one to fifty-two."),
        ("zero", "Give me a number from one to fifty-two."),
        ("twelve forty", "That is faint."),
        ("thirty [lost]", "That is faint."),
        ("[gap] [lost] seven", "That is faint."),
    ],
)
def test_stebbins_asks_when_in_doubt(heard, said):
    talk = performing()
    assert talk.say(heard)[0]["say"].startswith(said)
    assert [event["position"] for event in talk.say("one three")] == [13]


def test_the_deafness_after_a_reply_costs_no_command_and_joins_no_words():
    talk = performing()
    for words in ("[gap] [lost]", "[gap] seven", "five of", "[gap] hearts", "[gap] next"):
        talk.say(words)
    assert [event["position"] for event in talk.named("reveal")] == [7, 8]
    assert len(talk.named("ask")) == 1
    assert Talk(trick="water-and-wine").say("[gap] next")[0]["step"] == 2


def test_patter_with_numbers_in_it_asks_for_nothing():
    talk = performing()
    for words in ("cut it into three piles", "any number from one to fifty two", "put it back"):
        assert talk.say(words) == []


@pytest.mark.parametrize(
    "words", ["Which one?", "which one", "pick one", "the lady at table twelve", "I am forty two"]
)
def test_a_number_inside_other_talk_is_no_request(words):
    assert performing().say(words) == []
    assert not performing().read(words).reveals


@pytest.mark.parametrize(
    "words",
    ["card number seventeen", "the seventeenth card", "what's at seventeen", "um seventeen please"],
)
def test_a_number_may_be_asked_for_in_several_ways(words):
    assert outcomes(performing(), words) == "TC@17"


def test_a_number_amid_talk_answers_a_question():
    assert outcomes(performing(), "sixty / I did say seventeen") == "ask, TC@17"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            "jack of diamonds / there is no way I could know / king of clubs / seventeen",
            "bottom JD, KC@5, TC@17",
        ),
        ("think of any card, not the ace of spades / seventeen", "prompt"),
        ("jack of diamonds / put it on top", "bottom JD"),
        ("jack of diamonds / look at me / at two o'clock / look at three piles", "bottom JD"),
        (
            "jack of diamonds / the ace of clubs is at the bottom / top",
            "bottom JD, bottom AC, 4H@1",
        ),
        ("jack of diamonds / which card is at seventeen", "bottom JD, TC@17"),
    ],
)
def test_patter_is_no_correction_card_or_command(script, expected):
    assert outcomes(performing(None), script) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("seventeen / king of clubs", "9H@17, KC@18"),
        ("uncut / king of clubs", "bottom 9D, KC@18"),
        ("four of clubs / top", "bottom 4C, 2H@1"),
        ("four of clubs / start over / top", "bottom 4C, prompt, prompt"),
        ("sixty / one", "ask, 4C@1"),
    ],
)
def test_a_learnt_stack_is_uncut_until_it_is_told_otherwise(script, expected):
    assert outcomes(performing(None, "mnemonica"), script) == expected


# In Mnemonica the king of clubs is 18th, the queen 13th, and the 42nd to 44th are 4D AC 9C.
@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("king of clubs at twenty-seven / twenty seven / king of clubs", "cut AC, KC@27, KC@27"),
        ("the king of clubs at number twenty seven please", "cut AC"),
        ("king of clubs at twenty seven ladies and gentlemen", "cut AC"),
        ("king of clubs twenty seven", "cut AC"),
        ("twenty seven, the king of clubs", "cut AC"),
        ("you named the king of clubs and she said twenty seven", "cut AC"),
        ("king of clubs at / twenty seven", "cut AC"),
        ("queen of clubs sorry king of clubs at twenty seven", "cut AC"),
        ("king of clubs at twenty six no twenty seven", "cut AC"),
        ("king of clubs at twenty six / no twenty seven / top", "cut 9C, cut AC, 9C@1"),
        ("king of clubs at twenty six / sorry / twenty seven", "cut 9C, cut AC"),
        ("queen of clubs at twenty seven / I mean the king of clubs", "cut TH, cut AC"),
        ("king of clubs at twenty seven / scratch that / top", "cut AC, bottom 9D, 4C@1"),
        ("king of clubs at twenty seven / no peeking / twenty seven", "cut AC, KC@27"),
        (
            "king of clubs at twenty seven / bottom card four of clubs / top",
            "cut AC, bottom 4C, 2H@1",
        ),
        ("king of clubs at sixty / twenty seven", "ask, cut AC"),
        ("king of clubs at [unk] / top", "ask, 4C@1"),
        ("king of clubs [unk] seven", "ask"),
        ("king of clubs at plenty seven", "ask"),
        ("king of clubs no seventeen", "ask"),
        ("not the king of clubs, seventeen", "ask"),
        ("red king at twenty seven", "ask"),
        ("red joker at twenty seven / black joker", "ask, ask"),
        ("king of clubs and queen of clubs at twenty seven", "ask"),
    ],
)
def test_any_card_at_any_number(script, expected):
    assert outcomes(performing("nine of diamonds", "mnemonica"), script) == expected


def test_a_cut_is_told_only_in_private_and_counted_from_the_deck_as_it_lies():
    talk = performing("nine of diamonds", "mnemonica", earpiece=True)
    (cut,) = talk.say("king of clubs at twenty six")
    assert cut["private"]
    assert cut["say"] == (
        "The king of clubs. At twenty-six. Cut the nine of clubs to the bottom. "
        "It is number forty-four."
    )
    assert talk.say("no twenty seven")[0]["depth"] == 43
    assert talk.say("king of clubs at twenty five")[0]["depth"] == 2
    assert talk.say("king of clubs at twenty five")[0]["say"].endswith("It is there already.")
    assert performing(None).say("king of clubs at four")[0]["depth"] is None


def test_a_doubtful_half_of_a_card_at_a_number_is_asked_about():
    for rival in ("king of clubs at thirty", "king of hearts at thirteen", "king of clubs"):
        heard = {"king of clubs at thirteen": 0.7, rival: 0.3}
        assert [event["event"] for event in performing().say(heard)] == ["ask"]


def test_a_card_that_a_pause_parts_from_its_number_is_not_trusted_as_the_bottom():
    assert outcomes(performing(None), "king of clubs / at twenty seven") == "bottom KC, ask"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("seventeen / you said twelve / tell us", "TC@17"),
        ("seventeen / no eighteen / tell us", "KH@18"),
        ("seventeen / no / eighteen / tell us", "KH@18"),
        ("seventeen / scratch that / tell us", "ask"),
        ("seventeen / scratch that / tell us / one", "ask, AC@1"),
        ("seventeen / no you may not look / tell us", "TC@17"),
        ("king of clubs / at four / tell us", "cut AC"),
        ("king of clubs / king of clubs at four / tell us", "cut AC"),
        ("seventeen / the king of clubs at number four please / tell us", "cut AC"),
        ("king of clubs / king of clubs four / tell us", "cut AC"),
        ("seventeen / no she wanted eighteen / tell us", "KH@18"),
        ("seventeen / which one / tell us", "TC@17"),
    ],
)
def test_a_held_answer_can_be_changed_or_dropped(script, expected):
    assert outcomes(performing(hold="tell us"), script) == expected


WORDS = (
    *("king of clubs", "two of hearts", "red joker", "red queen", "five of", "twelve", "sixty"),
    *("at", "no", "sorry", "not", "scratch that", "uncut", "bottom card", "top", "next", "back"),
    *("start over", "repeat", "tell us", "wake up", "lovely", "[unk]", "[lost]"),
)


@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join), max_size=12),
    st.sampled_from(["stebbins", "aronson"]),
    st.sampled_from([{}, {"hold": "tell us"}, {"hold": "tell us", "cue": "wake up"}]),
)
@pytest.mark.thorough
def test_whatever_was_said_before_a_new_bottom_card_is_obeyed(breaths, stack, rules):
    talk = performing(None, stack, **rules)
    for words in breaths:
        talk.say(words)
    for words in ("tell us", "start over", "bottom card is the nine of spades", "one", "tell us"):
        talk.type(words)
    assert talk.reveals[-1] == {"stebbins": "QD", "aronson": "AS"}[stack]


def test_a_clickers_back_drops_a_held_answer_or_a_cut_and_keeps_the_bottom_card():
    talk = performing(hold="tell us")
    for request in ("seventeen", "king of clubs at four"):
        talk.say(request)
        talk.take(Tap(Button.BACK, t=talk.t))
        assert outcomes(talk, "one / tell us") == "AC@1"
