"""Tricks in order: moving between them, the clicker, rounds, covert and the performer's lines."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifthcard.session.performance import Performance
from fifthcard.show.rules import Act, Rules
from fifthcard_engine import Card, Convention
from fifthcard_engine.inputs import Button, Give, Jump, Tap
from fifthcard_engine.programme import Visit
from fifthcard_engine.tricks import TRICKS
from fifthcard_engine.tricks.five_card import ReadingBack
from fifthcard_grammars.language import language
from fifthcard_grammars.replies import Replies, Style, Wordings
from fifthcard_grammars.script import Pause, Sound, filled, text_of
from tests.support.talk import Talk

ROW, OTHER_ROW = "5S JH 9C 2D", "8S 4C 7H TC"
JD = Card.from_code("JD")


class OnStage(Talk):
    def __init__(self, *tricks, next="next trick"):
        super().__init__()
        used = Counter()
        replies = [
            Replies(
                language(), r.convention, r.style or Style.PLAIN, False, r.covert, r.wordings, used
            )
            for r in tricks
        ]
        self.session = Performance(Act(tricks, next, "previous trick"), replies, [self])
        self.session.start()

    def click(self, button):
        return self.take(Tap(button, t=self.t))

    def give(self, need, *values):
        named = (Card.from_code(each) if isinstance(each, str) else each for each in values)
        return self.take(Give(need, tuple(named), self.t))

    @property
    def visited(self):
        return [event["number"] for event in self.named("trick")]


def trick(name="cheney", lines=None, **rules):
    wordings = Wordings({k: (v,) if isinstance(v, str) else v for k, v in (lines or {}).items()})
    return Rules(Convention(), trick=name, wordings=wordings, **rules)


def test_a_card_of_one_trick_never_enters_another():
    act = OnStage(trick(), trick("stack"), trick())
    act.read(f"KC 3H\nnext trick\nseven of spades\nnext trick\n{ROW}")
    assert [event["card"] for event in act.named("bottom")] == ["7S"]
    assert (act.visited, act.reveals) == ([1, 2, 3], ["JS"])
    assert act.named("trick")[1].items() >= {"name": "stack", "private": True}.items()


def test_each_trick_has_its_own_cue_and_the_rest_of_the_breath_is_the_next_tricks():
    act = OnStage(trick(cue="spirits attend"), trick(cue="look deep"), trick(cue="look deep"))
    act.read(f"next trick\nspirits attend {ROW}\nlook deep {OTHER_ROW}")
    act.read(f"next trick, look deep, {ROW}")
    assert act.reveals == ["9S", "JS"]


def test_a_short_phrase_in_patter_moves_on_only_once_the_trick_is_done():
    act = OnStage(trick(rounds=1), trick("stack"), trick())
    act.read("5S JH\nwait until you see my next trick\n9C 2D\n")
    assert (act.visited, act.reveals) == ([1], ["JS"])
    act.read("for my next trick I need a volunteer\nyes, for my next trick")
    assert act.visited == [1, 2]


def test_a_long_phrase_counts_inside_patter_but_not_across_a_long_pause():
    act = OnStage(trick(), trick("stack"), next="and now something harder")
    act.say("and now something", wait=5)
    act.say("harder")
    assert act.visited == [1]
    act.say("thank you all and now something harder for you")
    assert act.visited == [1, 2]


def test_after_its_rounds_a_trick_hears_only_about_its_last_reveal():
    act = OnStage(trick(rounds=2, cue="spirits attend"), trick("stack"))
    for words in (f"spirits attend {ROW}", "say that again", f"spirits attend {OTHER_ROW}"):
        act.type(words)
    assert act.say("no it was the jack of spades")[-1]["event"] == "miss"
    act.say("spirits attend")
    act.type(ROW)
    assert (act.reveals, len(act.named("awake"))) == (["JS", "JS", "9S"], 2)


@pytest.mark.parametrize("remark", ["no", "sorry", "no way", "oops", "wait", "that was wrong"])
@pytest.mark.parametrize("wait", [1, 10, 100])
def test_a_remark_after_the_last_round_opens_no_other(remark, wait):
    act = OnStage(trick(rounds=1), trick("stack"))
    act.type(ROW)
    act.say(remark, wait)
    act.say("eight of spades four of clubs seven of hearts ten of clubs", wait=10)
    assert act.reveals == ["JS"]


def test_back_leaves_a_trick_that_has_had_its_rounds():
    act = OnStage(trick(), trick("stack", bottom=JD, rounds=1)).read("next trick\ntwelve")
    act.click(Button.BACK)
    assert (len(act.reveals), act.visited) == (1, [1, 2, 1])


def test_moving_on_lets_a_read_back_end_but_never_releases_a_held_answer():
    always = trick(read_back=ReadingBack.ALWAYS)
    assert OnStage(always, trick()).read(f"{ROW}\nnext trick").reveals == ["JS"]
    act = OnStage(trick(hold="tell us now"), trick(hold="tell us now"))
    assert not act.read(f"{ROW}\nnext trick\ntell us now\nprevious trick\ntell us now").reveals


def test_a_release_lapses_once_talk_has_left_its_question_unanswered():
    act = OnStage(trick(hold="tell us now"))
    act.say("of spades jack of hearts nine of clubs two of diamonds", wait=3)
    act.say("tell us now", wait=3)
    assert act.named("ask")
    act.say("well we shall leave that and try another", wait=3)
    act.say("eight of spades four of clubs seven of hearts ten of clubs", wait=20)
    assert act.reveals == []
    act.say("tell us now", wait=10)
    assert act.reveals == ["9S"]


@pytest.mark.parametrize("hold", ["", "tell us now"])
def test_a_typed_reveal_ends_a_read_back_with_one_reveal(hold):
    act = OnStage(trick(hold=hold, read_back=ReadingBack.ALWAYS))
    for line in filter(None, (ROW, hold, "reveal")):
        act.type(line)
    assert (len(act.named("read_back")), act.reveals) == (1, ["JS"])


def test_stop_ends_only_the_last_trick_and_nothing_lies_beyond_it():
    act = OnStage(trick("stack"), trick("water-and-wine"))
    act.say("stop")
    assert (act.say("seven of spades"), act.session.dialogue.over) == ([], False)
    act.say("next trick")
    assert [event["event"] for event in act.say("next trick")] == ["last_trick"]
    act.say("stop")
    assert act.session.dialogue.over


def test_a_clicker_runs_a_whole_act():
    act = OnStage(
        trick(cue="spirits attend", hold="tell us now", rounds=1),
        trick("stack", bottom=JD, hold="tell us now"),
        trick("water-and-wine"),
    )
    assert act.click(Button.GO)[0]["event"] == "awake"
    act.say("five of spades jack of hearts nine of clubs two of diamonds")
    assert not act.reveals
    act.click(Button.GO)
    act.click(Button.GO)
    act.say("twenty seven")
    act.click(Button.GO)
    assert act.reveals == ["JS", "AS"]
    act.click(Button.GO)
    steps = [act.click(button)[0]["step"] for button in (Button.GO, Button.GO, Button.BACK)]
    assert steps == [2, 3, 2]
    act.click(Button.BACK)
    act.click(Button.BACK)
    assert act.visited == [1, 2, 3, 2]


def test_back_stops_a_read_back_undoes_a_card_and_withdraws_a_held_answer():
    act = Talk(read_back=ReadingBack.ALWAYS)
    assert act.type(ROW)[-1]["event"] == "read_back"
    act.take(Tap(Button.BACK, t=act.t))
    act.wait(20)
    assert not act.reveals

    act = OnStage(trick(), trick("stack", bottom=JD, hold="tell us now"))
    act.type("5S KH")
    assert act.click(Button.BACK) == [{"event": "drop", "t": 0.0, "position": 2}]
    act.take(Jump(2))
    act.say("twenty seven")
    act.click(Button.BACK)
    act.say("tell us now")
    assert not act.reveals


@pytest.mark.parametrize("name", ["water-and-wine", "whispering-jokers"])
def test_a_routine_waits_for_its_cue_and_holds_its_last_beat(name):
    talk = Talk(trick=name, cue="let us begin", hold="tell us now")
    assert talk.say("next") == []
    (_, first, *_) = talk.say("let us begin")
    for _ in range(first["of"] + 2):
        talk.say("next")
    assert talk.named("step")[-1]["step"] == talk.say("back")[0]["step"] == first["of"] - 1
    talk.say("next")
    assert talk.say("tell us now")[0]["step"] == first["of"]


@pytest.mark.parametrize(
    ("away", "back", "kept"),
    [(Visit(2), Visit(1), True), (Visit(2), "previous trick", True), ("next trick", Visit(1), True),
     (Visit(2), Jump(1), False), ("next trick", "previous trick", False)],
)  # fmt: skip
def test_only_a_visit_keeps_a_trick_as_it_was(away, back, kept):
    act = OnStage(trick("stack"), trick())
    for move in ("jack of diamonds", away, back, "twenty seven"):
        act.say(move) if isinstance(move, str) else act.take(move)
    assert act.reveals == (["AS"] if kept else [])


def test_a_visit_keeps_the_count_of_rounds_and_lets_no_answer_out():
    act = OnStage(trick(rounds=2, read_back=ReadingBack.ALWAYS), trick("stack"))
    for row in (ROW, OTHER_ROW):
        act.type(row)
        before = act.reveals
        act.take(Visit(2, act.t), Visit(1, act.t))
        act.wait(60)
        assert act.reveals == before
        act.click(Button.GO)
    assert (act.reveals, act.session.programme.finished) == (["JS", "9S"], True)
    assert act.session.programme.answers == 2


def test_a_stack_is_done_from_the_pad_and_each_answer_can_be_stopped():
    act = OnStage(trick("stack"))
    assert act.give("number", 27)[0]["event"] == "prompt"
    assert act.give("bottom", 27) == act.give("coin") == []
    act.give("bottom", "JD")
    for stop in (Button.BACK, Button.HALT):
        assert act.give("number", 26)[0]["event"] == "countdown"
        act.click(stop)
        assert act.wait(60) == []
    for need in (("number", 27), ("next",), ("card", "AC")):
        act.give(*need)
        assert act.wait(1.9) == []
        act.wait(0.2)
    assert [event["position"] for event in act.named("reveal")] == [27, 28, 1]
    assert act.give("placing", "QH", 12)[0]["event"] == "cut"
    act.give("number", 12)
    assert act.click(Button.GO)[0]["card"] == "QH"


def test_an_answer_from_the_pad_waits_for_a_hold_and_is_at_once_if_covert():
    held = OnStage(trick("stack", bottom=JD, hold="tell us now", rounds=1))
    assert [event["event"] for event in held.give("number", 27) + held.wait(60)] == ["held"]
    held.say("tell us now")
    assert held.give("number", 3) == []
    held.type("repeat")
    assert held.reveals == ["AS", "AS"]
    assert OnStage(trick("stack", bottom=JD, covert=True)).give("number", 27)[0]["card"] == "AS"


@pytest.mark.parametrize("name", sorted(TRICKS))
def test_every_need_has_a_label(name):
    needs = OnStage(trick(name)).session.programme.needs()
    assert {need.name for need in needs} <= set(language().tables["pages"]["need_names"])


def test_wordings_are_used_in_turn_across_the_act():
    lines = {"reveal": ("One: the {card}.", "Two: a {colour} {rank}.")}
    act = OnStage(trick(lines=lines), trick(lines=lines))
    act.read(f"{ROW}\nnext trick\n{ROW}\n{OTHER_ROW}")
    assert [event["say"] for event in act.named("reveal")] == [
        "One: the jack of spades.",
        "Two: a black jack.",
        "One: the nine of spades.",
    ]


def test_a_reveal_of_ones_own_outranks_the_dramatic_style():
    act = OnStage(trick(lines={"reveal": "Behold, the {card}."}, style=Style.DRAMATIC)).read(ROW)
    assert act.named("reveal")[0]["say"] == "Behold, the jack of spades."


def test_a_script_is_only_text():
    script = filled("{name} says [PAUSE .5] {name}[sound a b.wav]!", {"name": "the [pause 9] {x}"})
    assert script[1::2] == (Pause(0.5), Sound("a b.wav"))
    assert text_of(script) == "The [pause 9] {x} says the [pause 9] {x}!"


WORDS = [ROW, OTHER_ROW, "KC", "twelve", "next", "back", "no", "stop", "start over", "repeat"]
WORDS += ["next trick", "previous trick", "spirits attend", "scratch that", "lovely"]
STAGED = st.builds(
    trick,
    st.sampled_from(sorted(TRICKS)),
    cue=st.sampled_from(["", "spirits attend"]),
    hold=st.sampled_from(["", "tell us now"]),
    covert=st.booleans(),
    rounds=st.sampled_from([None, 1]),
    read_back=st.sampled_from(ReadingBack),
)
MOVES = st.sampled_from([*WORDS, Button.GO, Button.BACK, Button.UNDO, Button.REVEAL, 3.0, 40.0])


@given(st.lists(STAGED, min_size=1, max_size=3), st.lists(MOVES, max_size=30), st.booleans())
def test_whatever_happens_covert_stays_private_and_a_hold_needs_a_release(tricks, moves, typed):
    act, number = OnStage(*tricks), 1
    for move in moves:
        if isinstance(move, Button):
            events = act.click(move)
        else:
            events = act.wait(move) if isinstance(move, float) else (act.say, act.type)[typed](move)
        for event in events:
            number = event["number"] if event["event"] == "trick" else number
            rules = tricks[number - 1]
            assert event.get("private") or "say" not in event or not rules.covert
            released = {Button.GO, Button.REVEAL} & set(moves)
            assert event["event"] != "reveal" or not rules.hold or released


HEARD = st.sampled_from([*WORDS, "5S JH", "9C", "two of diamonds", "sorry 2H", "tell us now"])


@given(STAGED, st.lists(st.tuples(HEARD, st.sampled_from([0, 0.3, 1, 4])), max_size=6))
def test_after_a_halt_no_silence_brings_a_reveal(rules, said):
    act = OnStage(rules)
    for words, wait in said:
        act.say(words, wait)
    before = act.reveals
    act.click(Button.HALT)
    act.wait(200)
    assert act.reveals == before
