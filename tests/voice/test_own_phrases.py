"""A cue or a hold phrase in several wordings, with a stray word, or nearly said."""

import pytest

from tests.support.talk import Talk

ROW = "five of spades, jack of hearts, nine of clubs, two of diamonds"
CUE = "are you there mabel"


@pytest.mark.parametrize("said", ["Mabel, are you there?", "Are you there, Mabel?"])
def test_any_wording_of_the_cue_wakes_it(said):
    assert Talk(cue=(CUE, "mabel are you there")).read(f"{said}\n{ROW}").reveals == ["JS"]


@pytest.mark.parametrize("said", ["are you still there, Mabel", "are you there, dear Mabel"])
def test_one_stray_word_inside_a_long_phrase_is_forgiven(said):
    assert Talk(cue=CUE).read(f"{said}\n{ROW}").reveals == ["JS"]


@pytest.mark.parametrize(
    ("said", "wakes"),
    [("are you there mable", True), ("are you there mabels", False), ("are you there mary", False)],
)
def test_a_name_may_be_spelt_another_way(said, wakes):
    assert Talk(cue=CUE).read(f"{said}\n{ROW}").reveals == (["JS"] if wakes else [])


@pytest.mark.parametrize(
    ("cue", "said"),
    [
        (CUE, "Mabel, are you there?"),
        (CUE, "are you there"),
        ("spirits attend", "spirits, do attend"),
    ],
)
def test_a_near_miss_of_the_cue_is_shown_and_not_spoken(cue, said):
    talk = Talk(cue=cue).read(f"{said}\nHow are you all?\n{ROW}")
    assert talk.named("near_miss") == [{"event": "near_miss", "t": None, "phrase": "cue"}]
    assert talk.reveals == []


def test_a_near_miss_of_the_hold_phrase_counts_only_while_an_answer_waits():
    talk = Talk(hold="name the card").read(f"name the day\n{ROW}\nname the fifth card")
    assert [event["phrase"] for event in talk.named("near_miss")] == ["hold"]
    assert talk.reveals == []
