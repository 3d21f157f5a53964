"""The class view in real Chromium, and the lessons behind it. 5S JH 9C 2D hides JS."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from fifthcard.screen.commands import BadCommand
from fifthcard.screen.lessons import lesson
from fifthcard_engine import DECK, Convention
from fifthcard_engine.codes import CODES
from fifthcard_grammars.language import language
from tests.support.views import TYPED, shows

PROJECTOR = {"viewport": {"width": 1280, "height": 600}}
CONVENTIONS = CODES | {"sum": Convention(key="sum")}


@pytest.fixture
def show(start):
    show = start(*TYPED)
    show.ready = show.expect("ready")
    return show


@pytest.fixture
def pupils(show, view):
    return view(show.ready["classroom"], **PROJECTOR)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def ask(page, typed):
    page.get_by_label("Any five cards").fill(typed)
    page.keyboard.press("Enter")


def test_it_opens_on_the_rounds_alone_with_the_fifth_face_down(show, pupils):
    show.type("5S JH 9C 2D")
    show.type("TS 9H 4C 3D")
    expect(pupils.get_by_role("listitem")).to_have_count(2)
    assert "jack of spades" not in pupils.content()
    assert not [word for word in ("suit", "key", "standard") if word in pupils.inner_text("main")]
    pupils.keyboard.press("PageDown")
    shows(pupils, "Fifth card: jack of spades")
    shows(pupils, "Fifth card: face down")

    press(pupils, "Remove")
    press(pupils, "Fifth card: face down")
    pupils.reload()
    shows(pupils, "Fifth card: three of spades")
    expect(pupils.get_by_role("listitem")).to_have_count(1)
    press(pupils, "Bring back the removed rounds")
    expect(pupils.locator("li .number")).to_have_text(["1", "2"])


def test_rounds_of_different_conventions_are_labelled_and_explained_in_their_own(
    show, pupils, view
):
    show.type("5S JH 9C 2D")
    phone = view(show.ready["performer"])
    phone.get_by_label("Convention").select_option("four-of-five")
    expect(phone.locator("#rules")).to_contain_text("CHDS")
    show.type("KH 3D 7H 2C")
    for name in ("standard", "four-of-five"):
        expect(pupils.get_by_text(name)).to_be_visible()
    press(pupils, "Explain")
    for words in ("five of spades and the jack of spades", "six ahead", "low to high", "plus six"):
        expect(pupils.locator("#sentence")).to_contain_text(words)
        for name in ("Back", "Next"):
            expect(pupils.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
        pupils.keyboard.press("PageDown")
    expect(pupils.get_by_role("button", name="Next")).to_be_disabled()


def test_a_withdrawn_round_goes(show, pupils, view):
    show.type("5S JH 9C 2D")
    show.type("TS 9H 4C KD")
    expect(pupils.get_by_role("listitem")).to_have_count(2)
    phone = view(show.ready["performer"])
    press(phone, "Undo")
    expect(pupils.get_by_role("listitem")).to_have_count(1)
    press(phone, "three of diamonds")
    expect(pupils.locator("li .number")).to_have_text(["1", "2"])
    assert [each["card"] for each in pupils.states[-1]["rounds"]] == ["JS", "3S"]


def test_the_teachers_hand_outlasts_a_round_and_a_reload_but_not_an_error(show, pupils):
    ask(pupils, "KH 2H 4D 4S 9C")
    press(pupils, "Next")
    show.type("5S JH 9C 2D")
    expect(pupils.locator("#rounds li")).to_have_count(1)
    pupils.reload()
    expect(pupils.locator("#sentence")).to_contain_text("two lies two ahead of the king")
    expect(pupils.get_by_label("Any five cards")).to_have_value("KH 2H 4D 4S 9C")

    ask(pupils, "AS 2S 3S 4S <i>")
    expect(pupils.locator("#problem")).to_contain_text("“<i>” is not a card")
    expect(pupils.locator("#picture")).to_be_empty()
    expect(pupils.locator("#sentence")).to_be_empty()
    show.end()
    expect(pupils.locator("#link")).to_contain_text("has stopped")


def test_the_old_address_works_and_leaves_the_controlling_token_off_the_wall(show, view):
    pupils = view(show.ready["performer"].replace("/performer", "/class"), **PROJECTOR)
    assert pupils.url == show.ready["classroom"]
    for _ in range(100):
        show.type("TS 9H 4C 3D")
    number = pupils.locator("li .number").last
    expect(number).to_have_text("100")
    expect(number).to_be_in_viewport(ratio=1)
    assert number.evaluate("(each) => each.scrollWidth <= each.clientWidth")


@pytest.mark.parametrize(
    ("typed", "convention", "row"),
    [
        ("9S AD QH 7C 3S", "kleber", "AD QH 7C 3S 9S"),
        ("4H 6S 6D 2C", "coin", "4H 6S 6D 2C BJ"),
        ("3 17 61 98 120", "standard", "98 61 17 3 120"),
        ("98 61 17 3", "kleber", "98 61 17 3 120"),
    ],
)
def test_klebers_code_is_taught_with_cards_or_numbers(typed, convention, row):
    (last,) = lesson(language(), typed, convention, CONVENTIONS)["ways"][0][-1]["picture"]
    assert [each["card"] for each in last["spread"]] == row.split()


@given(st.lists(st.sampled_from(DECK), min_size=5, max_size=5, unique=True), st.booleans())
def test_klebers_lesson_has_true_sums_and_finds_the_row_in_its_table(hand, coin):
    for way in lesson(language(), " ".join(map(str, hand)), "coin" if coin else "kleber", CODES)[
        "ways"
    ]:
        text = " ".join(step["text"] for step in way).translate({0xD7: "*", 0x2212: "-"})
        sums = re.findall(r"\d[\d +*-]*(?:= [\d +*-]*\d ?)+", text)
        assert len(sums) == 7
        assert all(eval(each.replace("=", "==")) for each in sums), sums
        row, table = way[3]["picture"]
        signal, column = table["chosen"]
        assert table["signals"][signal][column] == "".join(c["caption"] for c in row["spread"])


def test_a_lesson_that_found_no_link_tries_again(show, pupils):
    pupils.route("**/lesson?*", lambda route: route.abort(), times=2)
    ask(pupils, "KH 2H 4D 4S 9C")
    expect(pupils.locator("#problem")).to_contain_text("Trying again")
    expect(pupils.locator("#progress")).to_have_text("Step 1 of 5")


def test_four_cards_are_said_to_be_a_row():
    understood = lesson(language(), "3S 5S 3D 4C", "standard", CONVENTIONS)["understood"]
    assert "read as a row" in understood
    assert "It hides the eight of spades" in understood


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("10h 2s 10H 4d 5c", "10h is there twice. Change"),
        ("Queen of Spades, 2s, q♠", "Queen of Spades is there twice"),
        ("2s 11H 3c", "“11H” is not a card. Write"),
        ("2s queen of dimonds 3c", "“queen of dimonds” is not a card"),
        ("2s qeen of hearts", "“qeen of hearts” is not a card"),
        ("2s 3s", "That makes 2. Give five"),
        ("2s bj 3c 4d", "no jokers. Change bj"),
        ("3 17 061 98 125", "125 is not in the deck. Give"),
        (" ", "Type five cards"),
        ("9s 10s jh qh", "point at 10s, which is one of them. Change"),
    ],
)
def test_an_error_says_what_to_do_in_the_teachers_spelling(typed, said):
    with pytest.raises(BadCommand, match=said):
        lesson(language(), typed, "standard", CONVENTIONS)


@pytest.mark.parametrize(
    ("typed", "convention", "rules"),
    [
        ("5S JH 9C 2D", "standard", []),
        ("5S 7H 7C 2D", "chased", ["Equal ranks go by suit, from low to high: clubs, hearts, sp"]),
        ("5S AH 9C 2D", "puzzles", ["the ace is high"]),
        ("5S AH 9C 2D", "standard", ["the ace is low"]),
        ("AH 3D 7S 2C", "four-of-five", ["Suit comes first, from low to high: clubs, hearts, di"]),
        ("QS 9H 4C 2D", "standard", ["the ace follows the king"]),
        ("5S JH 2C 9D", "sum", ["5 + 11 + 2 + 9 = 27. Dividing by 4 leaves 3, which means third"]),
    ],
)
def test_a_rule_is_stated_where_it_decides_a_step_and_nowhere_else(typed, convention, rules):
    steps = lesson(language(), typed, convention, CONVENTIONS)["ways"][0]
    stated = [rule for step in steps for rule in step["rules"]]
    assert all(part in rule for part, rule in zip(rules, stated, strict=True)), stated
