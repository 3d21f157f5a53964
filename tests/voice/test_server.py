"""The screen's server, asked in ways that its own pages never would."""

import asyncio
import json
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest

TYPED = ("listen", "--no-microphone", "--silent", "--screen")
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


@pytest.fixture
def show(start):
    show = start(*TYPED, "--screen-port", 0)
    show.ready = show.expect("ready")
    show.address = urlsplit(show.ready["performer"])
    return show


def request(show, path, body=None, token=True, **headers):
    with closing(HTTPConnection(show.address.netloc, timeout=30)) as connection:
        query = show.address.query if token is True else f"token={token}"
        connection.request("POST" if body else "GET", f"{path}?{query}", body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def goes_on(show):
    show.type("5S JH 9C 2D")
    assert show.expect("reveal")["card"] == "JS"
    assert (show.end(), show.errors()) == (0, "")


def listening_on(show):
    connections = psutil.Process(show.process.pid).net_connections()
    return [each.laddr.ip for each in connections if each.status == "LISTEN"]


def test_everything_but_the_audience_view_needs_the_token(show):
    assert listening_on(show) == ["127.0.0.1"]
    for token in ("", "wrong", "%C3%A9"):
        assert request(show, "/", token=token)[0] == 200
        assert request(show, "/state/audience", token=token, **UPGRADE)[0] == 101
        for path in ("/performer", "/class", "/lesson", "/state/performer", "/state/class"):
            assert request(show, path, token=token, **UPGRADE)[0] == 403
        assert request(show, "/command", '{"do": "card", "card": "AC"}', token)[0] == 403
    goes_on(show)


def test_the_class_address_only_reads(show):
    token = show.ready["classroom"].partition("token=")[2]
    status, page = request(show, "/class", token=token)
    assert (status, show.address.query.partition("=")[2] in page) == (200, False)
    assert request(show, "/state/class", token=token, **UPGRADE)[0] == 101
    for path in ("/performer", "/state/performer"):
        assert request(show, path, token=token, **UPGRADE)[0] == 403
    assert request(show, "/command", '{"do": "card", "card": "AC"}', token)[0] == 403
    goes_on(show)


def test_a_socket_takes_a_tap_only_with_the_token_in_time_and_in_turn(show):
    async def last_taken(path, query, *taps):
        address = f"http://{show.address.netloc}/state/{path}?{query}"
        async with aiohttp.ClientSession() as http, http.ws_connect(address) as line:
            for number, after, seconds, card in taps:
                tap = {"number": number, "after": after, "until": time.monotonic() + seconds}
                tap["command"] = {"do": "card", "card": card}
                await line.send_json({"page": path, "tap": tap})
                while "receipt" not in (reply := await line.receive_json()):
                    pass
            return reply["receipt"]["last"]

    for path, query in (("audience", ""), ("class", urlsplit(show.ready["classroom"]).query)):
        assert asyncio.run(last_taken(path, query, (1, 0, 30, "AC"))) == 0
    once, late, out_of_turn = (1, 0, 30, "5S"), (2, 1, -1, "2C"), (3, 2, 30, "3C")
    taps = (once, (1, 0, 30, "4C"), late, out_of_turn, (4, 1, 30, "JH"))
    assert asyncio.run(last_taken("performer", show.address.query, *taps)) == 4
    assert [show.expect("card")["card"] for _ in range(2)] == ["5S", "JH"]


def test_other_origins_and_host_names_are_refused(show):
    for path in ("/", "/state/audience", "/performer"):
        assert request(show, path, Host=f"other.test:{show.address.port}")[0] == 403
        assert request(show, path, Origin="http://other.test")[0] == 403
    assert request(show, "/performer", Host=f"localhost:{show.address.port}")[0] == 200


def test_a_bad_message_gets_a_clear_error_and_the_show_goes_on(show):
    for body, status, said in (
        ("{", 400, "not valid JSON"),
        (b"\xff\xfe\x00", 400, "not valid JSON"),
        ("[" * 4000, 400, "not valid JSON"),
        ("[]", 400, "Send {"),
        ('{"do": "card", "card": "1X"}', 400, "not a card"),
        ('{"do": "card", "card": "5S", "position": 5}', 400, "from 1 to 4"),
        ('{"do": "convention", "name": "ours.toml"}', 400, "Send {"),
        ('{"do": "give", "need": "number", "values": [5]}', 400, "takes nothing"),
        ('{"do": "give", "need": "card", "values": [[]]}', 400, "not a card"),
        (" " * 5000, 413, "4096"),
    ):
        got, text = request(show, "/command", body)
        assert (got, said in text) == (status, True), text
    goes_on(show)


def test_a_viewer_that_never_reads_holds_nothing_up(show):
    with closing(HTTPConnection(show.address.netloc)) as stuck:
        stuck.connect()
        stuck.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stuck.request("GET", f"/state/class?{show.address.query}", headers=UPGRADE)
        for _ in range(400):
            show.type("TS 9H 4C 3D")
            show.expect("reveal")
        goes_on(show)


def test_a_killed_show_comes_back_with_its_convention_and_row_and_reveals_nothing(show, start):
    request(show, "/command", '{"do": "convention", "name": "four-of-five"}')
    for card in ("KH", "3D", "7H", "2C"):
        request(show, "/command", json.dumps({"do": "card", "card": card}))
    show.close()

    again = start(*TYPED, "--screen-port", 0)
    again.address = urlsplit(again.expect("ready")["performer"])
    again.expect("card", position=4)
    time.sleep(2.5)
    assert not again.named("reveal")
    request(again, "/command", '{"do": "reveal"}')
    assert again.expect("reveal")["card"] == "7C"


def test_a_port_in_use_is_named_and_each_restart_takes_the_same_other(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        show = start(*TYPED, "--screen-port", port)
        show.address = urlsplit(show.expect("ready")["performer"])
        assert f"Port {port} is in use" in show.expect("fault", part="screen")["message"]
        assert request(show, "/performer")[0] == 200
        goes_on(show)
        again = start(*TYPED, "--screen-port", port)
        assert urlsplit(again.expect("ready")["performer"]) == show.address


def test_another_address_prints_a_qr_code_and_still_needs_the_token(start):
    show = start(*TYPED, "--screen-host", "127.0.0.2", "--screen-port", 0)
    show.address = urlsplit(show.expect("ready")["performer"])
    assert listening_on(show) == [show.address.hostname] == ["127.0.0.2"]
    assert [request(show, "/performer", token=token)[0] for token in (True, "")] == [200, 403]
    show.end()
    assert "█" in show.errors()
