"""A local stand-in for Hugging Face. It is also the proxy, and refuses every other site."""

import http.server
import threading
from contextlib import suppress

from fifthcard.hearing.recognisers import moonshine
from fifthcard.models.download import HUB


def moonshine_files(folder):
    return {file.addresses[0].removeprefix(HUB): folder / file.name for file in moonshine.FILES}


class Hub:
    """Serves `files`. Each request first takes one of `mishaps`, if any is left.

    A mishap is an error's number, the share of the file at which to break off, "hang up",
    "sign in", or "stall", which sends half and then nothing.
    """

    def __init__(self, files):
        self.files, self.requests, self.starts, self.mishaps = files, [], [], []
        self.resumes, self._closed = True, threading.Event()
        hub = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(ConnectionError):
                    hub._answer(self)

            def log_request(self, *_):
                hub.requests.append(self.requestline)

            def log_message(self, *_):
                pass

        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        self.env = {"HF_ENDPOINT": self.address, "https_proxy": self.address}

    def _answer(self, request):
        if request.path not in self.files:
            return _send(request, 404)
        data, mishap = self.files[request.path].read_bytes(), self.mishaps and self.mishaps.pop(0)
        asked = request.headers.get("Range", "0").removeprefix("bytes=").rstrip("-")
        self.starts.append(start := int(asked) if self.resumes else 0)
        match mishap:
            case "hang up":
                return None
            case "sign in":
                return _send(request, 200, b"<p>Sign in", {"Content-Type": "text/html"})
            case int():
                return _send(request, mishap, headers={"Retry-After": 7})
        end = round(len(data) * (0.5 if mishap == "stall" else mishap or 1))
        length = {"Content-Length": len(data) - start}
        _send(request, 206 if start else 200, data[start:end], length)
        return self._closed.wait() if mishap == "stall" else None

    def close(self):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()


def _send(request, status, body=b"", headers=None):
    request.send_response(status)
    for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
        request.send_header(name, value)
    request.end_headers()
    request.wfile.write(body)
