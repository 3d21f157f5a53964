"""The show's dialogue. 5S JH 9C 2D hides JS."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifthcard_engine import DECK, PRESETS, Card, Convention, arrangements
from fifthcard_engine.inputs import Button, CodeChange, Deaf, End, Tap
from fifthcard_grammars.language import language
from tests.support.talk import Talk

ROW = "five of spades, jack of hearts, nine of clubs, two of diamonds"
FIRST_THREE = "five of spades jack of hearts nine of clubs"


def kinds(events):
    return [event["event"] for event in events if event["event"] not in ("card", "drop")]


@pytest.mark.parametrize(
    "text",
    [
        "The five of spades, a jack of heart, nine clubs and the deuce of diamonds",
        "five of\nspades knave\nof hearts, 9C\n2\ndiamonds",
        "5S\nThere is no way, no way at all.\nJH 9C 2D",
        "5S JH\nNo two cards are alike, and no one knows.\n9C 2D",
        "5S JH\nSorry to keep you waiting.\n9C 2D",
        "5S JH. Two of you saw the king of Spain in a lot of clubs. 9C 2D",
        "5S JH. That first card was lovely. 9C 2D",
        "5S 5S JH\nJH 9C 2D",
        "5S JH 9C\n5S JH 9C 2D",
        "5S JH 8C\n5S\nJH\n9C\n2D",
        "5S QH no JH 9C 2D",
        "5S QH\nno, no, sorry, I mean\nJH 9C 2D",
        "5S QH. Correction: JH 9C 2D",
        "5S\nQH\nsorry, my mistake, it's the JH\n9C\n2D",
        "5S\nQH\nmake that JH\n9C\n2D",
        "5S jack of diamonds, sorry, hearts, 9C 2D",
        "six of spades, sorry, five, JH 9C 2D",
        "5S jack of, sorry, hearts, 9C 2D",
        "5S queen of, sorry, jack of hearts, 9C 2D",
        "5S JH 9C 3D, no, 2D",
        "5S JH KC\nscratch that\n9C 2D",
        "5S JH king of\nundo\n9C 2D",
        "5S JH king of scratch that 9C 2D",
        "5S KC AD\nundo\nundo\nJH 9C 2D",
        "5S JH AC\nthe third card is the nine of clubs\n2D",
        "6S JH 9C\nfirst card, five of spades\n2D",
        "KC AH\nstart again\n5S JH 9C 2D",
        "KC AH new round 5S JH 9C 2D",
        "5S jack of ... 9C 2D",
        "5S JH nine of clbs 2D",
        "... of spades JH 9C 2D\n5S",
        "5S JX 9C 2D\nJH",
        "5S 2C 6S KH\n5S JH 9C 2D",
        "5S JH 9C 2D KC\n5S JH 9C 2D",
        "[1] KC\n[32] 5S JH 9C 2D",
        "[1] 5S\n[29] JH\n[57] 9C 2D",
    ],
)
def test_ways_to_reach_the_jack_of_spades(text):
    assert Talk().read(text).reveals == ["JS"]


@pytest.mark.parametrize(
    ("text", "position", "reason"),
    [
        ("... of spades JH 9C 2D", 1, "faint"),
        ("5S JH mumble of clubs 2D", 3, "faint"),
        ("5S JH 9C", None, "unfinished"),
        ("5S 2C 6S KH", None, "impossible"),
        ("5S JH 9C JH", None, "unfinished"),
        ("5S JH 9C 2D KC", None, "too_many"),
        ("5S JH 9C 2D, no, sorry", 4, "faint"),
        ("5S 6D no QH 9C", None, "unfinished"),
    ],
)
def test_doubt_is_a_question(text, position, reason):
    talk = Talk().read(text)
    assert not talk.reveals
    assert [(ask["position"], ask["reason"]) for ask in talk.named("ask")] == [(position, reason)]


def test_a_skipped_card_always_says_why():
    talk = Talk().read("5S 5S QH no JH 9C 2D\nYes! The jack of spades!\nAC 2C 3C 4C 5C")
    assert [(e["card"], e["reason"]) for e in talk.named("ignored")] == [
        ("5S", "repeat"),
        ("QH", "corrected"),
        ("JS", "echo"),
        ("5C", "extra"),
    ]


def test_it_says_how_many_it_has_once_and_later_forgets():
    talk = Talk()
    talk.say("five of spades jack of hearts", wait=7.9)
    assert not talk.named("ask")
    assert [(e["t"], e["say"]) for e in talk.wait(15)] == [(9.0, "I have two cards so far.")]
    assert [(e["event"], e["t"], e["reason"]) for e in talk.wait(15)] == [
        ("reset", 31.0, "timeout")
    ]


def test_both_times_are_settings():
    talk = Talk(remind_after=2, forget_after=5).read("[1] 5S JH\n[9] hello")
    assert [(e["event"], e["t"]) for e in talk.events[2:]] == [("ask", 3.0), ("reset", 6.0)]


def test_time_spent_deaf_does_not_count_until_the_cards_are_stale():
    for deaf_until, events in ((29, []), (600, ["ask", "reset"])):
        talk = Talk()
        talk.say("five of spades jack of hearts")
        talk.take(Deaf(deaf_until))
        talk.t = deaf_until
        assert kinds(talk.wait(3)) == events


@pytest.mark.parametrize(
    ("after", "reveals"),
    [
        ("[14] no, sorry, king of diamonds", ["JS", "8S"]),
        ("[12] no, sorry\n[14] king of diamonds", ["JS", "8S"]),
        ("[14] scratch that\n[20] king of diamonds", ["JS", "8S"]),
        ("[16] no, sorry, king of diamonds", ["JS"]),
        ("[12] say again", ["JS", "JS"]),
        ("[12] I repeat, there is no way", ["JS"]),
        ("[17] jack of spades\n[18] TS 9H 4C 3D", ["JS", "3S"]),
        ("[19] jack of spades\n[20] 2C 3C 4C", ["JS", "QS"]),
        ("[11] jack of spades, 2C 3C 4C", ["JS", "QS"]),
        ("[11] 2D\n[12] 5C 6C 7C", ["JS", "3D"]),
    ],
)
def test_after_the_reveal(after, reveals):
    assert Talk().read(f"[10] {ROW}\n{after}").reveals == reveals


def test_without_times_the_revealed_card_alone_starts_a_round():
    assert Talk().read(f"{ROW}\nthe jack of spades\n2C 3C 4C").reveals == ["JS", "QS"]


def test_readings_that_agree_on_the_answer_reveal():
    talk = Talk()
    talk.say({f"{FIRST_THREE} two of diamonds": 0.5, f"{FIRST_THREE} three of hearts": 0.5})
    assert talk.reveals == ["JS"]


def test_readings_that_differ_ask_for_the_card_that_settles_it_and_merge_the_reply():
    talk = Talk()
    talk.say({"five of spades": 0.55, "nine of spades": 0.45})
    talk.say({"jack of hearts nine of clubs": 0.5, "jack of diamonds nine of clubs": 0.5})
    (ask,) = [event for event in talk.say("two of diamonds") if event["event"] == "ask"]
    assert (ask["position"], ask["say"]) == (1, "The first card is faint. Say it again.")
    talk.say({"ace of spades": 0.55, "five of spades": 0.45}, wait=9)
    assert talk.reveals == ["JS"]


NEAR_MISSES = [
    "the king of [unk] nine and ten of spades of [unk]",
    {"welcome to one two of clubs in town": 0.3, "welcome to one of the [unk] in town": 0.7},
    "cards in four six clubs diamonds hearts and spades",
]


@pytest.mark.parametrize("patter", NEAR_MISSES)
@pytest.mark.parametrize("breaths", [[ROW], ROW.split(", "), [FIRST_THREE, "two of diamonds"]])
def test_a_card_made_of_earlier_talk_does_not_join_the_row(patter, breaths):
    talk = Talk()
    talk.say(patter, wait=4)
    for words in breaths:
        assert not talk.reveals
        talk.say(words, wait=2)
    talk.wait(8)
    assert talk.reveals == ["JS"]
    assert not talk.named("ask")


def test_a_row_so_garbled_that_it_may_be_talk_is_asked_for_at_the_end():
    talk = Talk()
    talk.say("clubs two of hearts spades [unk]")
    assert kinds(talk.take(End(talk.t))) == ["ask"]


def test_a_clear_first_card_in_patter_stands():
    talk = Talk()
    talk.say("we start with the five of spades [unk] card")
    assert kinds(talk.say("jack of hearts nine of clubs two of diamonds", wait=12))[-1] == "reveal"
    assert talk.reveals == ["JS"]


def test_a_faint_first_card_in_patter_is_asked_for():
    talk = Talk()
    talk.say({"we start with the five of spades": 0.5, "we start with the nine of spades": 0.5})
    assert talk.say("jack of hearts nine of clubs two of diamonds")[-1]["position"] == 1


@pytest.mark.parametrize("missed", [1, 2, 3])
def test_a_row_read_again_after_its_first_cards_were_missed_is_never_rotated(missed):
    talk = Talk()
    talk.say(", ".join(ROW.split(", ")[missed:]), wait=9)
    talk.say(ROW, wait=9)
    assert talk.reveals == ["JS"]


@pytest.mark.parametrize("patience", [4, 9])
@pytest.mark.parametrize("pause", [0.5, 2.5])
def test_a_row_read_again_card_by_card_is_right_whichever_cards_were_missed(patience, pause):
    row = ROW.split(", ")
    for heard in (some for count in (1, 2, 3) for some in combinations(row, count)):
        talk = Talk()
        talk.say(", ".join(heard), wait=patience)
        for _ in range(3):
            for card in row:
                if talk.reveals or "ask" in kinds(talk.say(card, wait=pause)):
                    break
            talk.wait(12)
        assert talk.reveals == ["JS"], heard


@pytest.mark.parametrize("remind_after", [2, 8])
def test_a_last_card_after_a_long_silence_waits_in_case_the_row_is_being_read_again(remind_after):
    talk = Talk(remind_after=remind_after)
    talk.say(FIRST_THREE, wait=9)
    talk.say("two of diamonds", wait=1.4)
    assert not talk.reveals
    talk.wait(9)
    assert talk.reveals == ["JS"]


def test_a_long_silence_delays_no_tapped_card_or_whole_row_and_a_slow_reader_only_briefly():
    typing, rereading, slow = Talk(), Talk(), Talk()
    for talk in (typing, rereading):
        talk.say(FIRST_THREE, wait=9)
    for card in ROW.split(", ")[:3]:
        slow.say(card, wait=5)
    typing.take(Tap(Button.CARD, Card.from_code("2D"), t=typing.t), Tap(Button.REVEAL, t=typing.t))
    rereading.say(ROW, wait=0)
    slow.say("two of diamonds", wait=3.5)
    assert typing.reveals == rereading.reveals == slow.reveals == ["JS"]


def test_a_correction_that_may_have_been_misheard_waits_for_one_more_card():
    talk = Talk()
    for words in ("five of spades", "two of clubs sorry [unk] jack of hearts", "nine of clubs"):
        talk.say(words)
    assert not talk.reveals
    talk.say("two of diamonds", wait=9)
    assert talk.reveals == ["JS"]


@pytest.mark.parametrize(
    "pieces",
    [
        ("five of [lost]", "[gap] [lost] hearts"),
        ("five [lost] of hearts",),
        ("five of", "[gap] hearts"),
    ],
)
def test_words_are_never_joined_across_lost_audio(pieces):
    talk = Talk()
    for words in (*pieces, "jack of hearts nine of clubs two of diamonds"):
        talk.say(words)
    assert (talk.reveals, talk.named("ask")[0]["position"]) == ([], 1)


def test_a_doubtful_card_does_not_end_the_row_of_someone_who_pauses_between_cards():
    def three_cards_after_a_doubt():
        talk = Talk()
        for heard in ({"two of clubs": 0.55, "watch": 0.45}, "five of spades", "jack of hearts"):
            talk.say(heard)
        talk.say("nine of clubs")
        assert not talk.reveals
        return talk

    going_on, finished = three_cards_after_a_doubt(), three_cards_after_a_doubt()
    going_on.say("two of diamonds", wait=9)
    finished.wait(9)
    assert (going_on.reveals, finished.reveals) == (["JS"], ["4C"])


def test_a_crowd_cannot_put_a_question_off():
    talk = Talk()
    talk.say(
        {f"{FIRST_THREE} two of diamonds": 0.5, f"{FIRST_THREE} king of diamonds": 0.5}, wait=0
    )
    assert kinds(talk.say("[unk]", wait=0)) == ["ask"]


def test_it_sleeps_until_the_cue_and_again_after_the_reveal():
    text = f"TS 9H 4C 3D\nAC, and now. Look closely: {ROW}\nThen TS 9H 4C 3D"
    talk = Talk(cue="now, look closely").read(text)
    assert talk.reveals == ["JS"]
    assert {event["reason"] for event in talk.named("ignored")} == {"asleep"}


def test_the_keyboard_needs_no_cue():
    assert kinds(Talk(cue="look closely").type("5s jh 9c 2d")) == ["reveal"]


def test_a_held_answer_outlasts_patter_and_time_but_takes_corrections():
    talk = Talk(hold="name the card")
    talk.say("name the card")
    assert kinds(talk.say(f"{FIRST_THREE} king of diamonds", wait=100)) == ["held"]
    assert kinds(talk.say("you might think of the ace of clubs or reveal")) == ["ignored"]
    assert kinds(talk.say("the fourth card is the two of diamonds")) == ["held"]
    assert "JS" not in str(talk.events)
    talk.say("please name the card")
    assert talk.reveals == ["JS"]


def test_a_miss_is_explained_in_private():
    talk = Talk().read("5S AH 9C 2D\nIt was the jack of spades.")
    (miss,) = talk.named("miss")
    assert (miss["slip"], miss["presets"], miss["private"]) == ("ace", ["puzzles"], True)
    assert talk.events[-1] == miss


def test_the_convention_can_change_in_mid_round():
    talk = Talk()
    talk.type("5S AH 9C")
    talk.take(CodeChange(PRESETS["puzzles"], 0))
    talk.type("2D")
    assert talk.reveals == ["JS"]


@given(st.lists(st.permutations(DECK), min_size=1, max_size=3), st.randoms(use_true_random=False))
@pytest.mark.thorough
def test_any_rounds_survive_patter_pauses_repeats_and_corrections(decks, chance):
    lines, hidden = [], []
    for deck in decks:
        shown, answer = chance.choice(arrangements(deck[:5], Convention()))
        hidden.append(str(answer))
        for place, card in enumerate(map(language().card, shown)):
            slip = language().card(deck[5 + place])
            ways = ["{0}", "and then the {0}", "{0}, {0}", "{1}, no, {0}", "{1} scratch that {0}"]
            lines.append(chance.choice(ways).format(card, slip))
            lines += chance.choice([[], ["There is no way that two of you could know."]])
        lines.append("new round")
    assert Talk().read("\n".join(lines)).reveals == hidden


WORDS = """five,nine,ace of,of,spades,of hearts,no,sorry,undo,[unk],[lost],[gap],the,2D,KH,JX,
    six of clubs,first card is,fourth card is,say again,it was,hello,reveal"""


@given(
    st.lists(st.tuples(st.lists(st.sampled_from(WORDS.split(",")), max_size=8), st.integers(0, 12)))
)
@pytest.mark.thorough
def test_nothing_that_is_said_can_wedge_the_show(utterances):
    talk = Talk()
    for n, (words, pause) in enumerate(utterances):
        talk.say(" ".join(words), pause) if n % 2 else talk.type(" ".join(words))
    talk.take(End(talk.t))
    talk.type("start over")
    assert talk.type("TS 9H 4C 3D")[-1]["card"] == "3S"
