"""One slip of the thumb, in real Chromium. 5S JH 9C 2D hides JS."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.relay import Relay
from tests.support.views import PHONE, TYPED, leave, shows, tap, think

ACT = """
[[trick]]
name = "stack"
stack = "mnemonica"
[[trick]]
name = "water-and-wine"
lines.shuffle = "Shuffle. LONG"
[[trick]]
name = "cheney"
""".replace("LONG", "Mix them as much as you like, and then some more. " * 8)
ROW = ("five of spades", "jack of hearts", "nine of clubs", "two of diamonds")


@pytest.fixture
def act(start, tmp_path):
    (tmp_path / "act.toml").write_text(ACT)
    show = start("perform", tmp_path / "act.toml", *TYPED[1:], "--log", tmp_path / "show.log")
    show.ready = show.expect("ready")
    return show


def post(show, **command):
    address = urlsplit(show.ready["performer"])
    with closing(HTTPConnection(address.netloc, timeout=30)) as connection:
        connection.request("POST", f"/command?{address.query}", json.dumps(command))
        assert connection.getresponse().status == 204


def test_a_stack_is_left_only_when_asked_twice_and_keeps_its_bottom_card(act, view, cli):
    wall, phone = view(act.ready["projector"]), view(act.ready["performer"], **PHONE)
    act.type("7D")
    act.expect("bottom")
    wall.keyboard.press("PageUp")
    expect(phone.locator("#message")).to_have_text("Tap again to start this trick over.")
    wall.keyboard.press("ArrowDown")
    expect(wall.locator("#link")).to_have_text("?")
    think(wall)
    wall.keyboard.press("ArrowDown")
    act.expect("trick", number=2)
    wall.keyboard.press("ArrowUp")
    act.expect("trick", number=1)
    act.type("twelve")
    assert act.expect("reveal")["card"] == "6S"
    act.end()
    assert cli("replay", "show.log", "--json").reveals == ["6S"]


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_a_stack_is_done_from_the_smallest_phone(act, view, cli, size):
    def press(need, *keys):
        for selector in (f"[data-need={need}]", *keys):
            think(phone)
            expect(phone.locator(selector)).to_be_in_viewport(ratio=1)
            size = "key => Math.min(key.offsetWidth, key.offsetHeight)"
            assert phone.locator(selector).evaluate(size) >= 44
            phone.locator(selector).dblclick()

    viewport = dict(zip(("width", "height"), size, strict=True))
    phone, wall = view(act.ready["performer"], viewport=viewport), view(act.ready["screen"])
    press("bottom", "#pad [data-card='7D']")
    press("number", "[data-number='12']")
    expect(wall.locator("#title")).to_have_text("Number 12: the six of spades")
    press("placing", "#pad [data-card='QH']", "[data-number='12']")
    act.expect("cut")
    act.type("blah")
    expect(phone.locator("#answer .secret").nth(1)).to_contain_text("Cut the ace of hearts")
    act.end()
    assert len(act.named("countdown")) == 1
    assert cli("replay", "show.log", "--json").reveals == ["6S"]


def test_a_program_gets_no_second_chances(act):
    act.type("7D")
    act.expect("bottom")
    for command in ("go", "go", "go", "back", "back", "back"):
        post(act, do=command)
    act.expect("prompt")
    assert [event["step"] for event in act.named("step")] == [1, 1, 2, 3, 2, 1, 1]
    post(act, do="trick", number=3)
    for card in ("5S", "JH", "9C", "KD"):
        post(act, do="card", card=card)
    post(act, do="card", card="2D", position=4)
    assert act.expect("reveal")["card"] == "JS"


def test_a_double_tap_is_one_and_words_stay_in_sight(act, view):
    phone, wall = view(act.ready["performer"], **PHONE), view(act.ready["screen"])
    phone.get_by_role("button", name="Next trick").dblclick()
    phone.get_by_role("button", name="Go").dblclick()
    expect(wall.locator("#instructions")).to_contain_text("Shuffle.")
    assert wall.locator("#instructions").evaluate(
        "(box) => box.getBoundingClientRect().top + box.scrollHeight <= innerHeight"
    )
    act.type("next\nnext\nblah")
    expect(phone.locator("#message")).to_contain_text("is not a card")
    expect(phone.locator("#instruction .secret")).to_contain_text("over, unseen.")
    tap(phone, "Repeat")
    expect(phone.locator("#message")).to_contain_text("behind your back")
    leave(phone, "Next trick")
    act.expect("trick", number=3)
    assert [event["step"] for event in act.named("step")] == [1, 1, 2, 3, 4, 4, 4, 4]
    think(phone)
    tap(phone, "Previous trick")
    expect(phone.locator("#instruction")).to_contain_text("over, unseen.")

    act.end()
    expect(wall.locator("#link")).to_have_text("No link")


def test_the_projector_says_that_a_click_was_not_sent(act, view):
    wall = view(act.ready["projector"])
    act.end()
    expect(wall.locator("#link")).to_have_text("No link")
    wall.keyboard.press("PageDown")
    expect(wall.locator("#link")).to_contain_text("Click not sent")


@pytest.mark.room
def test_a_click_in_the_build_up_does_not_change_the_scene(room, start, view, tmp_path):
    act = '[[trick]]\nname = "cheney"\nhold = "tell us now"\nstyle = "dramatic"\n'
    (tmp_path / "act.toml").write_text(f'{act}[[trick]]\nname = "water-and-wine"')
    show = start("perform", tmp_path / "act.toml", "--no-microphone", *TYPED[3:])
    wall = view(show.expect("ready", within=120)["projector"])
    show.type("5S JH 9C 2D")
    show.expect("held")
    for _ in range(2):
        wall.keyboard.press("PageDown")
        think(wall)
    shows(wall, "Fifth card: jack of spades")
    assert [event["number"] for event in show.named("trick")] == [1]


def test_a_lone_rank_key_swallows_no_other(start, view):
    show = start(*TYPED)
    laptop = view(show.expect("ready")["performer"])
    for key in (*"5sjh9ckd2", "Backspace", *"2d7", "ArrowLeft"):
        laptop.keyboard.press(key)
    expect(laptop.locator("#message")).to_contain_text("for place 4")
    for key in ("7", "Escape", "7", "r"):
        laptop.keyboard.press(key)
    expect(laptop.locator("#message")).to_have_text("Stopped. Fix a card, or tap Reveal.")
    laptop.keyboard.press("r")
    assert show.expect("reveal")["card"] == "JS"


@pytest.fixture
def far(start, view):
    """A show, with a phone at the other end of a relay."""
    show = start(*TYPED)
    with closing(Relay(show.expect("ready")["performer"])) as show.relay:
        show.phone = view(show.relay.address, **PHONE)
        yield show


def test_a_fix_that_was_not_sent_keeps_its_place(far):
    tap(far.phone, ROW[0], "king of clubs", ROW[2], "Place 2")
    shows(far.phone, "Place 3: nine of clubs")
    far.relay.cut()
    expect(far.phone.locator("#faults")).to_contain_text("No link")
    tap(far.phone, ROW[1])
    far.relay.mend()
    expect(far.phone.locator("#message")).to_contain_text("for place 2")
    tap(far.phone, ROW[1], ROW[3])
    assert far.expect("reveal")["card"] == "JS"


@pytest.mark.parametrize("trouble", ["a stall", "a lost undo"])
def test_a_countdown_reveals_only_if_its_phone_is_still_in_touch(far, trouble):
    tap(far.phone, *ROW)
    far.expect("countdown")
    if trouble == "a stall":
        far.relay.stall()
        expect(far.phone.locator("#faults")).to_contain_text("No link")
    else:
        far.relay.cut()
        tap(far.phone, "Undo")
    far.relay.mend()
    expect(far.phone.locator("#message")).to_have_text("Stopped. Fix a card, or tap Reveal.")
    assert not far.named("reveal")
    tap(far.phone, "Reveal")
    assert far.expect("reveal")["card"] == "JS"
