"""Killing the real command and starting it again. 5S JH 9C 2D hides JS."""

import json
import os
import re
import signal
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.views import PHONE, shows, tap

EXAMPLES = Path(__file__).parents[2] / "examples"
STAGE_ACT = Path(__file__).parents[1] / "data/stage-act/stage"
KEYS = ("--no-microphone", "--silent")
STACK = ("perform", "stack", "--stack", "mnemonica")


@pytest.fixture
def begin(start):
    """Start a show. Its `again` kills it, and starts the same command on the same port."""

    def begun(*arguments, port=0):
        show = start(*arguments, *KEYS, "--screen-port", port)
        show.ready = show.expect("ready")
        port = urlsplit(show.ready.get("screen", "")).port or 0
        show.again = lambda *more: show.close() or begun(*arguments, *more, port=port)
        return show

    return begun


@pytest.fixture
def journals(tmp_path):
    return lambda: list((tmp_path / "data/fifthcard/journals").glob("*"))


def enter(show, line):
    """Type a line, and wait until it has been taken."""
    show.type(f"{line}\nresume")
    show.expect("resumed")


def spoken(*shows):
    events = (event for show in shows for event in show.events)
    return [event | {"t": None} for event in events if "say" in event]


def let_a_read_back_stand(told, show):
    """Its reveal would follow by itself, except after a restart, so ask for it in both shows."""
    if told.events[-2]["event"] == "read_back":
        enter(show, "reveal")


def settled(page):
    """Return the page's state, once it has been in touch with the show that is running now."""
    asked = time.monotonic()
    while page.receipts[-1]["receipt"]["clock"] < asked + 0.02:
        page.wait_for_timeout(10)
    return {key: value for key, value in page.states[-1].items() if key != "message"}


@pytest.mark.parametrize(
    "act", [STAGE_ACT, EXAMPLES / "close-up", EXAMPLES / "classroom"], ids=lambda act: act.name
)
def test_an_act_killed_after_every_line_is_the_same_show(act, begin, view):
    script = act.with_suffix(".txt").read_text().splitlines()[1:]
    lines = [re.sub(r"^\[\d+\] ", "", line) for line in script]
    command = ("perform", act.with_suffix(".toml"), "--screen")
    whole = begin(*command)
    for line in lines:
        enter(whole, line)
        let_a_read_back_stand(whole, whole)

    runs = [begin(*command)]  # The other is still running, and its journal is its own.
    phone, pupils = view(runs[0].ready["performer"], **PHONE), view(runs[0].ready["classroom"])
    for line in lines:
        enter(runs[-1], line)
        before, told = (settled(phone), settled(pupils)), len(pupils.states)
        runs.append(runs[-1].again())
        assert "Carrying on" in runs[-1].expect("fault")["message"]
        expect(phone.locator("#message")).to_contain_text("Carrying on")
        assert settled(phone) == before[0]
        assert settled(pupils) == before[1]
        assert pupils.states[told:] == [before[1]]
        assert not spoken(runs[-1])
        let_a_read_back_stand(runs[-2], runs[-1])
    assert spoken(*runs) == spoken(whole)
    assert whole.named("reveal")


def test_pause_and_the_class_come_back_and_a_new_show_is_face_down(begin, view):
    show = begin("listen", "--screen")
    phone, pupils = view(show.ready["performer"], **PHONE), view(show.ready["classroom"])
    enter(show, "5S JH 9C 2D")
    pupils.get_by_role("button", name="Fifth card: face down").click()
    tap(phone, "Pause")
    show.expect("paused")

    show = show.again()
    show.expect("paused")
    expect(phone.locator("#message")).to_contain_text("Carrying on")
    expect(phone.locator("#pause")).to_have_text("Resume")
    shows(pupils, "Fifth card: jack of spades")

    show = show.again("--no-resume")
    expect(pupils.get_by_role("listitem")).to_have_count(0)
    enter(show, "5S JH 9C 2D")
    shows(pupils, "Fifth card: face down")


@pytest.mark.room
def test_a_card_that_was_not_yet_named_waits_for_repeat(room, start, view):
    command = ("listen", "--screen", "--screen-port", 0, "--style", "dramatic")
    show = start(*command)
    show.expect("ready", within=120)
    show.type("5S JH 9C 2D")
    told = show.expect("reveal")
    show.close()

    show = start(*command)
    ready = show.expect("ready", within=120)
    phone, wall = view(ready["performer"], **PHONE), view(ready["screen"])
    shows(phone, "Fifth card: jack of spades")
    assert settled(wall) == {"cards": ["5S", "JH", "9C", "2D"], "fifth": None}
    tap(phone, "Repeat")
    shows(wall, "Fifth card: jack of spades")
    assert [event["t"] > told["t"] for event in show.named("reveal")] == [True]


def test_it_resumes_with_the_same_start_and_begins_afresh_with_another(begin):
    show = begin("perform", STAGE_ACT.with_suffix(".toml"), "--screen", "--start", 2)
    enter(show, "seven of diamonds")
    show = show.again()
    enter(show, "twelve\ntell us now")
    assert [event["card"] for event in show.named("reveal")] == ["6S"]
    assert show.again("--start", 1).expect("trick")["number"] == 1


def test_without_a_screen_nothing_is_kept_unless_asked(begin, journals, cli, tmp_path):
    enter(plain := begin(*STACK), "7D")
    assert (plain.end(), journals()) == (0, [])

    show = begin(*STACK, "--resume", "--log", log := tmp_path / "show.log")
    enter(show, "7D\none")
    assert [path.stat().st_mode & 0o777 for path in journals()] == [0o600]
    assert "Another show" in cli("listen", *KEYS, "--log", log, status=2).stderr
    show = show.again()
    enter(show, "twelve")
    show.type("stop")
    assert (show.end(interrupt=False), journals()) == (0, [])
    assert cli("replay", log, "--json").reveals == ["3C", "6S"]


@pytest.mark.parametrize(
    ("line", "ending", "kept"),
    [("5S JH 9C 2D", signal.SIGINT, 0), ("5S JH", signal.SIGINT, 1), ("", signal.SIGHUP, 1)],
)
def test_ctrl_c_deletes_the_journal_unless_in_mid_show(line, ending, kept, begin, journals):
    enter(show := begin("listen", "--resume"), line)
    show.process.send_signal(ending)
    assert (show.end(interrupt=False), len(journals())) == (0, kept)


@pytest.mark.parametrize("since", ["too long", "other options", "damage", "a cut"])
def test_only_a_fresh_and_sound_journal_of_the_same_show_is_taken_up(since, begin, journals):
    enter(show := begin("listen", "--resume"), "AC KD")
    show.process.kill()
    show.process.wait()
    (path,) = journals()
    if since == "too long":
        os.utime(path, (time.time() - 121,) * 2)
    if since == "damage":
        path.write_text(path.read_text().replace('"keys"', "7"))
    if since == "a cut":
        path.write_text(path.read_text() + '{"t": 9, "ori')
    show = show.again(*(["--forget-after", 40] if since == "other options" else []))
    enter(show, "5S")
    assert show.named("card")[-1]["position"] == (3 if since == "a cut" else 1)
    assert path.exists() == (since in ("other options", "a cut"))
    assert all(json.loads(line) for each in journals() for line in each.read_text().splitlines())


def test_a_folder_that_cannot_hold_a_journal_is_named_and_the_show_goes_on(begin, tmp_path):
    (tmp_path / "data/fifthcard").mkdir(parents=True)
    (tmp_path / "data/fifthcard/journals").touch()
    show = begin("listen", "--resume")
    assert "a restart will begin afresh" in show.expect("fault")["message"]
    show.type("5S JH 9C 2D")
    assert show.expect("reveal")["card"] == "JS"
