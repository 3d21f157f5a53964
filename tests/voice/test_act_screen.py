"""A whole act on the projector and the phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.views import PHONE, TYPED, leave, shows, tap

ACT = """
[[trick]]
name = "cheney"
[[trick]]
name = "stack"
hold = "tell us now"
[[trick]]
name = "whispering-jokers"
[[trick]]
name = "cheney"
covert = true
"""


@pytest.fixture
def perform(start, tmp_path):
    def started(*options):
        show = start("perform", tmp_path / "act.toml", *TYPED[1:], *options)
        show.ready = show.expect("ready")
        return show

    (tmp_path / "act.toml").write_text(ACT)
    return started


def test_each_trick_has_its_scene_and_no_secret_reaches_the_wall(perform, view):
    show = perform()
    phone, wall = view(show.ready["performer"], **PHONE), view(show.ready["projector"])
    pupils = view(show.ready["classroom"])
    tap(phone, "ace of clubs")
    shows(phone, "Place 1: ace of clubs")
    leave(phone, "Next trick")
    expect(wall.locator("#title")).to_have_text("Any card, any number")

    show.type("JD")
    expect(phone.locator("#message")).to_contain_text("jack of diamonds")
    show.type("17")
    shows(phone, "Card: ten of clubs")
    assert not [each for each in ("JD", "TC", "jack of") if each in json.dumps(wall.states)]
    wall.keyboard.press("PageDown")
    expect(wall.locator("#title")).to_have_text("Number 17: the ten of clubs")

    assert "stack" not in json.dumps(wall.states)
    leave(phone, "Next trick")
    expect(phone.locator("#message")).to_contain_text("put the jokers")
    wall.keyboard.press("ArrowRight")
    expect(wall.locator("#instructions")).to_contain_text("Cut off about a third")
    assert "put the jokers" not in json.dumps(wall.states)

    leave(phone, "Next trick")
    expect(wall.locator("#scene")).to_be_hidden()
    tap(phone, "five of spades", "jack of hearts", "nine of clubs", "two of diamonds", "Reveal")
    expect(phone.locator("#message")).to_contain_text("jack of spades")
    tap(phone, "Previous trick")
    expect(wall.locator("#title")).to_have_text("The whispering jokers")
    expect(phone.locator("#answer")).to_have_text("Last: The jack of spades.")
    seen = json.dumps([wall.states, pupils.states])
    assert not [code for code in ("5S", "JH", "9C", "2D", "JS") if code in seen]


def test_a_restarted_act_comes_back_to_its_trick_unless_told_where_to_start(perform):
    first = perform("--start", 3)
    first.type("next trick")
    first.type("5S JH")
    first.expect("card", position=2)
    first.end()

    again = perform()
    assert again.expect("trick")["number"] == 4
    assert [again.expect("card")["card"] for _ in range(2)] == ["5S", "JH"]
    assert "Carrying on" in again.expect("fault")["message"]
    again.end()
    assert perform("--start", 1).expect("trick")["number"] == 1
