"""The Firefox and the WebKitGTK that a system installs, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

from tests.support.outside import missing

PATIENCE_SECONDS = 60
"""Long, since other tests may be using every core."""


class Browser:
    """`send(command, **parameters)` gives the value of one of WebDriver's commands."""

    def __init__(self, send):
        self._send = send

    def open(self, url):
        self._send("Navigate", url=url)

    def evaluate(self, expression):
        return self._send("ExecuteScript", script=f"return {expression}", args=[])

    def press(self, name):
        """The button whose name starts so, once it is there and takes taps."""
        ready = f"""document.readyState == "complete" && !document.querySelector(".tap-shield")
            && getComputedStyle(document.body, "::after").visibility == "hidden" && Array
            .from(document.querySelectorAll("button:enabled:not([data-unsettled])"))
            .find((button) => button.offsetHeight && button.textContent.startsWith({name!r}))"""
        (element,) = eventually(lambda: self.evaluate(ready)).values()
        self._send("ElementClick", id=element)


def eventually(look):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return found


@contextmanager
def firefox(folder):
    if os.name != "posix" or not (
        program := shutil.which("firefox-esr") or shutil.which("firefox")
    ):
        missing("needs firefox-esr or firefox on the PATH, on Linux or macOS")
    (folder / "user.js").write_text('user_pref("marionette.port", 0);')
    announced = folder / "MarionetteActivePort"
    with _running([program, "--headless", "--marionette", "--profile", folder], folder):
        port = int(eventually(lambda: announced.exists() and announced.read_text()))
        with (
            socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as connection,
            connection.makefile("rb") as answers,
        ):

            def receive():
                length = b"".join(iter(lambda: answers.read(1) or b":", b":"))
                return json.loads(answers.read(int(length)))

            def send(command, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()  # Its greeting.
            send("NewSession")
            yield Browser(send)


@contextmanager
def webkit(folder):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        missing("needs WebKitWebDriver and xvfb-run: Debian's webkit2gtk-driver, xvfb and xauth")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    paths = {"Navigate": "url", "ExecuteScript": "execute/sync", "ElementClick": "element/{}/click"}
    url = f"http://127.0.0.1:{port}"
    with (
        _running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], folder),
        httpx.Client(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False) as http,
    ):

        def is_listening():
            with suppress(httpx.ConnectError):
                return http.get("/status")

        def post(path, body):
            answer = http.post(path, json=body)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        eventually(is_listening)
        session = f"/session/{post('/session', {'capabilities': {}})['sessionId']}"
        yield Browser(lambda name, id="", **body: post(f"{session}/{paths[name].format(id)}", body))


@contextmanager
def _running(command, home):
    """With all its children, in a group that is ended afterwards."""
    variables = os.environ | {"HOME": str(home), "TMPDIR": str(home)}
    with (
        (home / "browser.log").open("w") as log,
        subprocess.Popen(
            command, stdout=log, stderr=log, env=variables, start_new_session=True
        ) as process,
    ):
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
