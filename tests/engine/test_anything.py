"""Whatever is said, tapped or clicked, in any order, no trick fails or breaks its hold."""

from random import Random

import pytest

from fifthcard_engine import DECK
from fifthcard_engine.codes import CODES
from fifthcard_engine.inputs import Button, CodeChange, Deaf, End, Hurry, Tap, Tick
from fifthcard_engine.tricks import TRICKS
from fifthcard_engine.tricks.five_card import ReadingBack
from fifthcard_grammars.interpreter import Heard
from fifthcard_grammars.language import language
from tests.support.talk import Talk

CARDS = DECK[::5]
TALK = """no,sorry,i mean,wait,not,scratch that,backwards,right to left,start over,new round,yes,
say again,it was,the first card is,the last one,and then,next to,lovely,[unk],[lost],[gap],hearts,
five,nine of,of spades,a joker,red queen,or,attend,next,back,top,bottom,seventeen,at,uncut,
dig deep,see exactly,just picked,stay sharp really feel still holding"""
HOLD = "tell us now"
SEEDS = 20


def words(chance, releases):
    phrases = TALK.split(",") + [HOLD] * 2 * releases
    picks = [chance.random() < 0.6 for _ in range(chance.choice([1, 1, 1, 2, 3, 5]))]
    return " ".join(
        language().card(chance.choice(CARDS)) if card else chance.choice(phrases) for card in picks
    )


def anything(talk, chance, releases):
    buttons = [each for each in Button if releases or each not in (Button.REVEAL, Button.GO)]
    t, roll = talk.t, chance.random()
    if roll < 0.55:
        heard = {words(chance, releases): weight for weight in chance.choice([[1.0], [0.6, 0.4]])}
        talk.say(heard, wait=chance.choice([0, 0.5, 1, 4, 9, 40]))
    elif roll < 0.7:
        talk.take(Heard(((words(chance, releases), 1.0),), t))
    elif roll < 0.75:
        talk.type(words(chance, releases))
    elif roll < 0.85:
        talk.take(Tap(Button.CARD, chance.choice(CARDS), chance.choice([None, None, 1, 4]), t))
    elif roll < 0.93:
        talk.take(Tap(chance.choice([each for each in buttons if each is not Button.CARD]), t=t))
    else:
        code = chance.choice(list(CODES.values()))
        talk.take(chance.choice([Deaf(t + 1), Tick(t + 1), Hurry(t), End(t), CodeChange(code, t)]))
        talk.t += 1


def performed(seed, trick, releases, **rules):
    chance = Random(seed)
    rules |= {"cue": chance.choice(["", "attend"]), "read_back": chance.choice(list(ReadingBack))}
    talk = Talk(trick=trick, **rules)
    for _ in range(40):
        anything(talk, chance, releases)
    talk.take(End(talk.t))
    return talk


@pytest.mark.parametrize("trick", TRICKS)
@pytest.mark.thorough
def test_every_trick_takes_any_input(trick):
    shows = [performed(seed, trick, True, hold=HOLD * (seed % 2)) for seed in range(SEEDS)]
    assert any(talk.reveals or talk.named("step") or talk.named("cut") for talk in shows)


@pytest.mark.parametrize("trick", ["cheney", "stack", "second-sight"])
@pytest.mark.thorough
def test_a_held_answer_is_never_given_without_its_release(trick):
    shows = [performed(seed, trick, False, hold=HOLD) for seed in range(SEEDS)]
    assert any(talk.named("held") for talk in shows)
    assert not any(talk.reveals for talk in shows)
