"""Any card at any number. In Mnemonica the king of clubs is 18th, and the ace of clubs 43rd."""

from random import Random

import pytest

from benchmarks.any_card.fit import stamp
from benchmarks.any_card.judge import Outcome, judged
from benchmarks.any_card.scripts import folder, scripts
from benchmarks.shows.fit import STAMP
from benchmarks.shows.ways import Way
from fifthcard.setup import setlist
from fifthcard.setup.settings import Settings
from fifthcard_engine import DECK, Card
from fifthcard_engine.inputs import Button, Give, Tap
from fifthcard_engine.stacks import STACKS
from fifthcard_grammars.language import language
from tests.support.talk import Talk

KC, QC = Card.from_code("KC"), Card.from_code("QC")
CHOSEN = "name any card / the king of clubs / and a number / twenty seven"
DEAL = "one two three four / five six seven eight"


def performing(script="", stack="mnemonica", **rules):
    talk = Talk(trick="any-card", stack=STACKS[stack], **rules)
    said(talk, script)
    return talk


def said(talk, script):
    """Say each breath, and return the cuts and the closing that they gave."""
    events = [event for words in filter(None, script.split(" / ")) for event in talk.say(words, 2)]
    return told(events)


def told(events):
    kept = (event for event in events if event["event"] in ("cut", "closed"))
    return ", ".join("{event} {card}@{position}".format(**event) for event in kept)


def test_the_weights_were_fitted_to_these_scripts_by_this_code():
    """If this fails, run `python -m benchmarks.any_card.fit`."""
    assert (folder(language()) / STAMP).read_text().strip() == stamp(language())


@pytest.mark.thorough
def test_shows_that_were_kept_out_of_the_fit_are_followed_in_private():
    runs = list(judged([each for each in scripts(language()) if each.held_out], Way.SPOKEN, [0]))
    assert sum(each.outcome is Outcome.RIGHT for each in runs) >= 0.75 * len(runs)
    assert not any(each.spoke_in_public for each in runs)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("king of clubs", ""),
        ("king of clubs / twenty seven", "cut KC@27"),
        ("twenty seven / the king of clubs", "cut KC@27"),
        ("king of clubs at twenty seven", "cut KC@27"),
        ("name a card but not the ace of spades / a number from one to fifty two / nineteen", ""),
        ("name a card / the king / which suit / clubs / and a number / thirty", "cut KC@30"),
        (f"{CHOSEN} / the king of clubs at twenty seven", "cut KC@27"),
        (f"{CHOSEN} / no make that forty", "cut KC@27, cut KC@40"),
        (f"{CHOSEN} / actually I'll have the queen of clubs", "cut KC@27, cut QC@27"),
        (f"{CHOSEN} / start over / queen of clubs / forty", "cut KC@27, cut QC@40"),
        (f"{CHOSEN} / {DEAL} / make that the ace of hearts / forty", "cut KC@27, closed KC@27"),
        (f"{CHOSEN} / {DEAL} / start again / ace of hearts / forty", "cut KC@27, closed KC@27"),
    ],
)
def test_it_gathers_a_card_and_a_number(script, expected):
    assert said(performing(), script) == expected


@pytest.mark.parametrize("stack", STACKS)
def test_the_cut_brings_the_card_to_the_number_from_any_bottom_card(stack):
    rng = Random(stack)
    for _ in range(5):
        (card, bottom), number = rng.sample(DECK, 2), rng.randint(1, 52)
        (cut,) = performing(stack=stack, bottom=bottom).type(f"{card} at {number}")
        deck = STACKS[stack].order(bottom)
        deck = deck[cut["depth"] :] + deck[: cut["depth"]]
        assert (deck[number - 1], str(deck[-1])) == (card, cut["bottom"])


def test_the_cut_is_secret_even_with_no_earpiece_and_can_be_repeated():
    talk = performing(f"{CHOSEN} / say again")
    first, again = talk.named("cut")
    assert first["private"]
    assert first["say"] == again["say"]
    assert first["say"].endswith("Cut the ace of clubs to the bottom. It is number forty-three.")


def test_it_is_covert_and_unheld_whatever_is_asked_for():
    act, _ = setlist.lone("any-card", Settings(), {"covert": False, "hold": "tell us now"})
    assert act.has_covert_trick
    assert not act.tricks[0].held


def test_a_bottom_card_is_taken_only_when_it_stands_alone():
    talk = performing(f"{CHOSEN} / bottom card four of clubs")
    assert [cut["depth"] for cut in talk.named("cut")] == [43, 42]
    talk.say("you might have wanted the bottom card the two of hearts")
    assert len(talk.named("bottom")) == 1


def test_a_changed_choice_is_never_there_already_since_the_first_cut_may_have_been_made():
    talk = performing(CHOSEN)
    assert talk.type("18")[0]["depth"] is None


def test_a_click_closes_the_choice_and_the_other_button_opens_it():
    talk = performing(CHOSEN)
    assert told(talk.take(Tap(Button.GO, t=talk.t))) == "closed KC@27"
    assert said(talk, "no make that forty") == ""
    assert told(talk.take(Tap(Button.BACK, t=talk.t))) == "cut KC@27"
    assert said(talk, "no make that forty") == "cut KC@40"


def test_the_pad_gives_or_mends_either_half():
    talk = performing("name any card / the king of clubs")
    assert [need.known for need in talk.session.dialogue.needs()[:2]] == [KC, None]
    assert told(talk.take(Give("their_number", (5,), talk.t))) == "cut KC@5"
    assert told(talk.take(Give("their_card", (QC,), talk.t))) == "cut QC@5"


def test_with_a_cue_it_sleeps_before_and_after_and_then_does_not_know_the_deck():
    talk = performing(cue="spirits attend")
    assert said(talk, CHOSEN) == ""
    assert said(talk, f"spirits attend / {CHOSEN} / {DEAL} / {CHOSEN}") == "cut KC@27, closed KC@27"
    assert said(talk, f"spirits attend / {CHOSEN}") == "cut KC@27"
    assert [cut["depth"] for cut in talk.named("cut")] == [43, None]
