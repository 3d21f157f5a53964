"""A line that stops at [wait]. 5S JH 9C 2D hides JS."""

import json
import random

import pytest

from fifthcard.display.jsonlines import as_json
from fifthcard.screen.state import ScreenState
from fifthcard.session.performance import Performance
from fifthcard.show.observer import Observer
from fifthcard.show.rules import Act, Rules
from fifthcard_engine import Card, Convention
from fifthcard_engine.inputs import Button, End, Silence, Tap
from fifthcard_engine.stacks import STACKS
from fifthcard_engine.utterances import Origin
from fifthcard_grammars.interpreter import Heard
from fifthcard_grammars.language import language
from fifthcard_grammars.replies import Replies, Wordings
from tests.support.views import PHONE, TYPED, shows, tap

SLOWLY = "I see {colour}. [wait] A {suit}. [WAIT] The {card}."
ROW, GO_ON = "five of spades, jack of hearts, nine of clubs, two of diamonds", "tell us more"
SIGNAL = "stay sharp can you really feel which card she just picked"  # The jack of spades.
GO, BACK = Tap(Button.GO), Tap(Button.BACK)


class Show(Observer):
    """An act of two like tricks, whose voice speaks only when it is told to `sound`."""

    def __init__(self, lines=None, hold=GO_ON, **rules):
        own = Wordings({name: (text,) for name, text in (lines or {"reveal": SLOWLY}).items()})
        trick = Rules(Convention(), hold=hold, wordings=own, **rules)
        replies = [Replies(language(), trick.convention, covert=trick.covert, own=own)] * 2
        self.screen = ScreenState(language(), trick.convention, lambda: None)
        act = Act((trick, trick), "next trick", "previous trick")
        self.events, self.unsounded, self.t = [], [], 0.0
        self.session = Performance(act, replies, [self, self.screen], self)
        self.session.start()
        self.sound()

    def told(self, event, lines):
        self.events.append(as_json(event, lines))

    def say(self, line, at_climax=None):
        self.unsounded.append((line, at_climax))

    def sound(self):
        lines, self.unsounded = self.unsounded, []
        for _, at_climax in lines:
            if at_climax:
                at_climax()
        return " ".join(line.text for line, _ in lines if line.text)

    def take(self, *inputs, pause=3.0):
        for each in inputs:
            self.t += 2
            spoken = isinstance(each, str)
            self.session.take(Heard(((each, 1.0),), self.t, Origin.VOICE) if spoken else each)
            self.t += pause
            self.session.take(Silence(self.t))
        return self

    def hears(self, *inputs, **options):
        return self.take(*inputs, **options).sound()

    @property
    def wall(self):
        view = self.screen.view("audience")
        return view.get("hint") or view["fifth"] or view.get("scene", {}).get("card")


@pytest.mark.parametrize("prompt", [GO_ON, GO, Tap(Button.REVEAL), Heard.typed("reveal")])
@pytest.mark.parametrize(("trick", "asked"), [("cheney", ROW), ("second-sight", SIGNAL)])
def test_each_part_comes_on_cue_and_is_shown_only_once_it_has_sounded(trick, asked, prompt):
    show = Show(trick=trick, rounds=1).take(asked)
    seen = None
    for words, shown in (
        ("I see black.", {"colour": "black"}),
        ("A spade.", {"colour": "black", "suit": "S"}),
        ("The jack of spades.", "JS"),
    ):
        assert show.take(prompt, pause=200).wall == seen
        assert (show.sound(), seen := show.wall) == (words, shown)
    kept = " ".join(each.text for each in show.screen.view("performer")["answer"])
    assert kept == "I see black. A spade. The jack of spades."
    names = [event["event"] for event in show.events][-5:]
    assert names == ["reveal", "waiting", "continued", "waiting", "continued"]


PATTER = [
    *("is it the queen of clubs don't tell me", "the seven of hearts", "no it can't be"),
    *("no madam it's not the two of diamonds", "four of clubs six of clubs king of hearts"),
    *("for my next trick i shall need a drink", "never mind that man at the back", "twelve"),
    "sorry sir did you say the nine of hearts",
]


@pytest.mark.parametrize("cue", ["", "spirits attend"])
def test_patter_does_not_disturb_a_waiting_line(cue):
    for words in PATTER:
        show = Show(cue=cue, rounds=1 if cue else None).take(cue, ROW, GO_ON)
        said = show.hears(words, GO_ON, words, GO_ON)
        assert said == "I see black. A spade. The jack of spades.", words


@pytest.mark.parametrize(
    "change",
    [BACK, Tap(Button.START_OVER), "start over", "scratch that", "next trick", "spirits attend"],
)
@pytest.mark.parametrize(("trick", "asked"), [("cheney", ROW), ("second-sight", SIGNAL)])
def test_the_rest_is_dropped_when_the_show_moves_on(trick, asked, change):
    show = Show(trick=trick, cue="spirits attend")
    assert show.hears("spirits attend", asked, GO_ON) == "I see black."
    assert "spade" not in show.hears(change, GO_ON, GO_ON, "previous trick", GO_ON, End())
    assert show.wall is None
    assert [event["event"] for event in show.events].count("abandoned") == 1


@pytest.mark.parametrize(
    ("trick", "asked", "mended", "card"),
    [
        ("cheney", ROW, "no sorry the first card is the five of hearts", "jack of hearts"),
        ("cheney", ROW, "no sorry. the first card is the five of hearts", "jack of hearts"),
        ("second-sight", SIGNAL, SIGNAL.replace("stay sharp", "dig deep"), "jack of diamonds"),
    ],
)
def test_a_correction_begins_the_line_again(trick, asked, mended, card):
    show = Show(trick=trick)
    assert show.hears(asked.replace("jack of hearts", "jack of clubs"), GO_ON) == "I see black."
    assert show.hears(*mended.split("."), *[GO_ON] * 4).endswith(f"The {card}.")


def test_the_phone_drops_a_question_once_its_answer_is_held():
    show = Show(trick="second-sight").take(SIGNAL.replace("just picked", "keeps thinking"))
    assert show.screen.view("performer")["instruction"]
    assert not show.take(SIGNAL).screen.view("performer")["instruction"]


def test_say_again_repeats_only_what_was_said():
    show = Show().take(ROW, GO_ON, GO_ON)
    show.sound()
    assert show.hears("say again") == "A spade."
    assert show.hears(GO_ON) == "The jack of spades."
    assert show.hears("say again") == "I see black. A spade. The jack of spades."


def test_a_stack_keeps_its_number_back_and_is_deaf_to_the_count():
    lines = {"found": "[wait] The {card} [wait] is number {position}."}
    show = Show(
        lines, hold="", trick="stack", stack=STACKS["mnemonica"], bottom=Card.from_code("9D")
    )
    assert show.hears("the seven of diamonds") == ""
    assert show.hears(GO, "one", "two") == "The seven of diamonds"
    assert show.screen.view("audience")["scene"]["position"] is None
    assert show.hears(GO) == "is number three."
    assert show.screen.view("audience")["scene"]["position"] == 3


def test_a_routine_goes_on_at_next_and_keeps_its_moves_in_order():
    show = Show({"call_rest": "", "cut": "Cut. [wait] Call it {pile}."}, trick="whispering-jokers")
    whole = Show({"call_rest": "", "cut": "Cut. Call it {pile}."}, trick="whispering-jokers")
    first = show.hears("next")
    assert first.endswith("Cut.")
    assert "Call it" not in show.screen.view("audience")["scene"]["text"]
    rest = []
    while show.events[-1]["event"] == "waiting":
        rest.append(show.hears("next"))
    assert " ".join([first, *rest]) == whole.hears("next")
    assert show.screen.view("audience") == whole.screen.view("audience")


def test_the_wall_is_never_ahead_of_the_voice_whatever_is_done():
    deeds = [ROW, GO_ON, GO_ON, GO, GO, BACK, "say again", "start over", "previous trick", *PATTER]
    hints = 0
    for seed in range(12):
        chance, show, said = random.Random(seed), Show(covert=seed == 0).take(ROW), ""
        for deed in chance.choices(deeds, k=12):
            show.take(deed)
            said += show.sound() if chance.random() < 0.7 else ""
            if isinstance(wall := show.wall, dict):
                hints += 1
                assert f"I see {wall['colour']}" in said
                assert "suit" not in wall or "A spade" in said or wall["suit"] != "S"
            elif wall:
                assert language().card(Card.from_code(wall)) in said
            assert seed or not wall
    assert hints


def test_an_act_may_word_a_line_for_after_a_miss():
    miss = "no it was the ten of spades"
    show = Show({"after_miss": "Ah, the {card}."}, hold="").take(ROW, miss)
    public, private = show.events[-2:]
    assert (public["say"], "private" in public) == ("Ah, the ten of spades.", False)
    assert (private["event"], private["private"]) == ("miss", True)
    plain = Show({"reveal": "{card}."}, hold="").take(ROW, miss)
    assert [event["event"] for event in plain.events if "say" in event][-2:] == ["reveal", "miss"]


def test_on_the_phone_and_the_wall_through_restarts_and_into_a_log(start, view, cli, tmp_path):
    act, log = tmp_path / "act.toml", tmp_path / "show.log"
    act.write_text(f'lines.reveal = "{SLOWLY}"\n[[trick]]\nname = "second-sight"')
    told = []

    def begin():
        show = start("perform", act, *TYPED[1:], "--log", log)
        ready = show.expect("ready", within=120)
        told.append(show.events)
        return show, view(ready["performer"], **PHONE), view(ready["projector"])

    show, phone, wall = begin()
    show.type(SIGNAL)
    shows(phone, "Card: jack of spades")
    wall.locator("#found .stamp.black").wait_for()
    show.close()

    show, phone, wall = begin()
    wall.locator("#found .stamp.black").wait_for()
    assert wall.states[-1]["hint"] == {"colour": "black"}
    tap(phone, "Go")
    wall.locator("#found .stamp path").wait_for()
    assert "JS" not in json.dumps(wall.states)
    wall.keyboard.press("PageDown")
    shows(wall, "Card: jack of spades")
    show.expect("continued", say="The jack of spades.")
    show.close()

    show, phone, wall = begin()
    shows(wall, "Card: jack of spades")
    show.close()
    live = [(e["t"], e["say"]) for events in told for e in events if "say" in e]
    replayed = cli("replay", log, "--json").events
    assert [(e["t"], e["say"]) for e in replayed if "say" in e] == live
    assert [words for _, words in live][1:] == ["I see black.", "A spade.", "The jack of spades."]


def test_a_review_counts_a_cut_as_an_answer_and_marks_an_unfinished_line(cli, tmp_path):
    tricks = '[[trick]]\nname = "second-sight"\n[[trick]]\nname = "any-card"'
    (tmp_path / "act.toml").write_text(f'lines.reveal = "{SLOWLY}"\n{tricks}')
    said = (SIGNAL, "next trick", "seven of clubs at nine", "one, two, three, four", "say again")
    cli("perform", "act.toml", "--from", "-", "--log", "show.log", stdin="\n".join(said))
    *rounds, _ = cli("review", "show.log", "--json").events
    assert [(each["card"], each["marks"]) for each in rounds] == [("JS", ["abandoned"]), ("7C", [])]
