"""The three views in real Chromium. 5S JH 9C 2D hides JS."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import sound
from tests.support.views import PHONE, TYPED, shows, tap

ROW = ("five of spades", "jack of hearts", "nine of clubs", "two of diamonds")


def test_a_human_recording_turns_the_cards_and_flips_the_fifth(start, view, tmp_path):
    first, last = (sound.read(sound.HUMANS / "cards" / name) for name in ("005.wav", "001.wav"))
    path = sound.write(tmp_path / "round.wav", sound.hush(1), first, sound.hush(1), last)
    replay = start("replay", path, "--screen", "--screen-port", 0)
    audience = view(replay.expect("ready")["screen"])
    shows(audience, "Fifth card: nine of spades")
    expect(audience.locator(".card.up")).to_have_count(5)
    assert audience.states[0] == {"cards": [None] * 4, "fifth": None}
    assert {"cards": ["8S", "4C", "7H", None], "fifth": None} in audience.states
    assert audience.states[-1] == {"cards": ["8S", "4C", "7H", "TC"], "fifth": "9S"}
    assert replay.end(interrupt=False) == 0


def test_a_round_by_taps_alone_needs_no_model_and_no_sound(env, fault, start, view):
    fault("no-audio-libraries")
    env["FIFTHCARD_MODEL"] = "absent"
    show = start(*TYPED)
    phone = view(show.expect("ready")["performer"], **PHONE)
    tap(phone, "ace of clubs", "Start over", ROW[0], "king of clubs", "Undo", *ROW[1:])
    assert show.expect("reveal")["shown"] == ["5S", "JH", "9C", "2D"]
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    phone.get_by_label("Convention").select_option("four-of-five")
    tap(phone, "king of hearts", "three of diamonds", "seven of hearts", "two of clubs")
    shows(phone, "Fifth card: seven of clubs")


def test_a_slip_of_the_thumb_stays_on_the_phone(start, view, cli, tmp_path):
    show = start(*TYPED, "--log", tmp_path / "show.log")
    ready = show.expect("ready")
    phone, audience = view(ready["performer"], **PHONE), view(ready["screen"])
    tap(phone, "Pause", "ten of spades", "nine of hearts", "four of clubs", "ten of spades")
    expect(phone.locator("#message")).to_have_text("The ten of spades is already in the row.")
    tap(phone, "king of diamonds", "Place 4", "Place 4")
    expect(phone.locator("#message")).to_have_text("Stopped. Fix a card, or tap Reveal.")
    shows(phone, "Fifth card: king of spades")
    phone.wait_for_timeout(2500)
    tap(phone, "Place 4", "three of diamonds")
    shows(phone, "Fifth card: three of spades")
    expect(phone.locator("#message")).to_have_text("Stopped. Fix a card, or tap Reveal.")
    tap(phone, "Reveal")
    shows(audience, "Fifth card: three of spades")
    assert {state["fifth"] for state in audience.states} == {None, "3S"}
    show.end()
    assert cli("replay", "show.log", "--json").reveals == ["3S"]


def test_the_coin_convention_brings_jokers_to_the_pad_and_the_coin_to_the_wall(start, view):
    ready = start(*TYPED).expect("ready")
    phone, audience = view(ready["performer"], **PHONE), view(ready["screen"])
    expect(phone.get_by_role("button", name="black joker")).to_have_count(0)
    phone.get_by_label("Convention").select_option("coin")
    tap(phone, "red joker", "Undo", "four of hearts", "six of spades", "six of diamonds")
    tap(phone, "two of clubs", "Reveal")
    expect(audience.locator("#caption")).to_have_text("The black joker, and tails")
    assert audience.states[-1]["coin"] == "tails"
    assert ["RJ", None, None, None] in [state["cards"] for state in audience.states]


def test_the_phone_shows_a_read_back_and_the_projector_does_not(start, view):
    show = start(*TYPED, "--read-back", "always")
    ready = show.expect("ready")
    phone, audience = view(ready["performer"], **PHONE), view(ready["screen"])
    show.type("5S JH 9C 2D")
    expect(phone.locator("#message")).to_contain_text("Reading back: Five of spades. Jack of")
    tap(phone, "Undo")
    shows(phone, "Fifth card: face down")
    assert {state["fifth"] for state in audience.states} == {None}


def test_a_clicker_works_only_in_the_window_with_the_token(start, view):
    show = start(*TYPED)
    ready = show.expect("ready")
    theirs, ours = view(ready["screen"]), view(ready["projector"])
    assert ours.url == ready["screen"]
    theirs.keyboard.press("b")
    ours.keyboard.press(".")
    show.expect("paused")
    ours.keyboard.press("b")
    show.expect("resumed")
    show.end()
    assert len(show.named("paused", "resumed")) == 2


def test_a_round_by_the_pages_keyboard(start, view):
    laptop = view(start(*TYPED).expect("ready")["performer"])
    expect(laptop.locator("#rules")).to_contain_text("CDHS")
    laptop.get_by_label("Convention").focus()
    for key in (*"10sKc", "Backspace", *"9h4c3dp"):
        laptop.keyboard.press(key)
    shows(laptop, "Fifth card: three of spades")
    expect(laptop.get_by_role("button", name="Resume")).to_be_visible()
    expect(laptop.get_by_label("Convention")).to_have_value("standard")


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (390, 844), (844, 390), (1280, 720)])
def test_the_pad_fits_the_window_and_never_moves(start, view, size):
    def boxes():
        return phone.locator("button, select").evaluate_all(
            "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
        )

    show, (width, height) = start(*TYPED), size
    phone = view(show.expect("ready")["performer"], viewport={"width": width, "height": height})
    before = boxes()
    for box in filter(lambda box: box["width"], before):
        assert 0 <= box["left"] <= box["right"] - 44 <= width - 44
        assert 0 <= box["top"] <= box["bottom"] - 44 <= height - 44
    show.type("blah " * 20)
    expect(phone.locator("#message")).to_contain_text("is not a card")
    assert boxes() == before
    show.end()
    expect(phone.locator("#faults")).to_contain_text("No link")
    assert boxes() == before


def test_the_projector_stays_awake_and_a_phone_that_cannot_says_so(start, browser):
    ready = start(*TYPED).expect("ready")
    with browser.new_context(**PHONE, permissions=["screen-wake-lock"]) as context:
        projector, phone = context.new_page(), context.new_page()
        projector.add_init_script(
            "const request = navigator.wakeLock.request.bind(navigator.wakeLock);"
            "navigator.wakeLock.request = async (kind) => (window.lock = await request(kind));"
        )
        projector.goto(ready["screen"])
        projector.wait_for_function("() => window.lock?.released === false")
        phone.goto(ready["performer"])
        expect(phone.locator("#message")).to_have_text("Read or tap the cards.")
        phone.add_init_script("delete Navigator.prototype.wakeLock")  # As at a plain HTTP address.
        phone.reload()
        expect(phone.locator("#message")).to_contain_text("This phone may lock")


@pytest.mark.room
def test_a_misheard_card_is_marked_and_fixed_by_tap(room, start, view):
    show = start("listen", "--screen", "--screen-port", 0)
    ready = show.expect("ready")
    phone, audience = view(ready["performer"], **PHONE), view(ready["screen"])
    room.play(sound.spoken("of spades, jack of hearts, nine of clubs, two of diamonds"))
    assert show.expect("ask", "reveal")["position"] == 1
    expect(phone.locator(".doubtful")).to_have_count(1)
    tap(phone, "Place 1, doubtful", "five of spades", "Reveal")
    shows(audience, "Fifth card: jack of spades")
    assert max(state["level"] or -120 for state in phone.states) > -40
    assert "?" not in json.dumps(audience.states)

    tap(phone, "Place 2", "ace of hearts", "Reveal")
    shows(audience, "Fifth card: seven of spades")


@pytest.mark.room
def test_the_projector_waits_for_the_cards_name_and_undo_stops_the_voice(room, start, view):
    show = start(*(each for each in TYPED if each != "--silent"), "--style", "dramatic")
    ready = show.expect("ready", within=120)
    phone, audience = view(ready["performer"], **PHONE), view(ready["screen"])
    show.type("TS 9H 4C KD")
    shows(phone, "Fifth card: king of spades")
    tap(phone, "Undo", "three of diamonds", "Reveal")
    shows(audience, "Fifth card: three of spades")
    assert {"cards": ["TS", "9H", "4C", "3D"], "fifth": None} in audience.states
    assert {state["fifth"] for state in audience.states} == {None, "3S"}


def test_a_reload_or_a_dropped_connection_comes_back_to_the_round(start, view):
    show = start(*TYPED)
    ready = show.expect("ready")
    phone, audience = view(ready["performer"], **PHONE), view(ready["screen"])
    tap(phone, *ROW[:2])
    show.expect("card", position=2)
    phone.reload()
    shows(phone, "Place 2: jack of hearts")

    audience.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        "constructor(url) { super(url); window.line = this; } }"
    )
    audience.reload()
    shows(audience, "Second card: jack of hearts")
    audience.evaluate("line.close()")
    tap(phone, *ROW[2:])
    shows(audience, "Fifth card: jack of spades")


def test_nothing_secret_reaches_the_audience_under_hold(start, view):
    show = start(*TYPED, "--hold", "speak the secret")
    ready = show.expect("ready")
    audience, phone = view(ready["screen"]), view(ready["performer"], **PHONE)
    for line in ("5S 2C 6S KH", "<b>blah</b>"):
        show.type(line)
    expect(phone.locator("#message")).to_have_text("'<b>blah</b>' is not a card or a command.")
    show.type("5S JH 9C 2D")
    show.expect("held")
    shows(audience, "Fourth card: two of diamonds")
    expect(phone.locator("#message")).to_have_text("The answer is held.")
    shows(phone, "Fifth card: jack of spades")

    assert {(*state, state["fifth"]) for state in audience.states} == {("cards", "fifth", None)}
    token = ready["performer"].partition("token=")[2]
    everything = json.dumps([audience.states, audience.fetched, audience.content()])
    assert not [each for each in ("JS", "jack of spades", token) if each in everything]
    tap(phone, "Reveal")
    shows(audience, "Fifth card: jack of spades")


def test_reduced_motion_turns_cards_at_once(start, view):
    address = start(*TYPED).expect("ready")["screen"]
    for wish, duration in (("no-preference", "0.9s"), ("reduce", "0s")):
        fifth = view(address, reduced_motion=wish).locator(".sides").last
        expect(fifth).to_have_css("transition-duration", duration)


def test_a_page_without_the_token_is_refused(start, browser):
    address = start(*TYPED).expect("ready")["performer"].partition("?")[0]
    with browser.new_context() as context:
        page = context.new_page()
        assert page.goto(address).status == 403
        assert "token" in page.content()


def test_a_near_miss_shows_on_the_phone_alone(start, view):
    show = start(*TYPED, "--hold", "now speak the secret")
    ready = show.expect("ready")
    audience, phone = view(ready["projector"]), view(ready["performer"], **PHONE)
    show.type("5S JH 9C 2D")
    shows(audience, "Fourth card: two of diamonds")
    seen = len(audience.states)
    show.type("now speak a secret")
    expect(phone.locator("#message")).to_contain_text("nearly the hold phrase")
    assert (len(audience.states), show.named("reveal")) == (seen, [])


def test_pause_holds_a_replay(start, view, tmp_path):
    (tmp_path / "show.txt").write_text("[0] 5S\n[3] JH 9C 2D\n")
    replay = start("replay", tmp_path / "show.txt", *TYPED[3:])
    phone = view(replay.expect("ready")["performer"], **PHONE)
    tap(phone, "Pause")
    replay.expect("paused")
    phone.wait_for_timeout(3200)
    assert not replay.named("reveal")
    tap(phone, "Resume")
    assert replay.expect("reveal")["card"] == "JS"
