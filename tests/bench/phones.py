"""Stand-ins for open pages, which ask the host just what `lib/live.js` and `game/main.js` do."""

import asyncio
import html
import json
import re
import secrets
import time
from collections import Counter

from websockets.asyncio.client import connect
from websockets.protocol import State

LONGEST_SILENCE = 30


class Phone:
    """One connection. A library's client would take more of the two cores than the server."""

    def __init__(self, port, headers=""):
        self._port, self._headers, self._link = port, headers, None
        self._turn = asyncio.Lock()

    async def send(self, method, path, token=None, body=b""):
        if not self._link:
            self._link = await asyncio.open_connection("127.0.0.1", self._port)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        bearer = f"Authorization: Bearer {token}\r\n" if token else ""
        headers = f"Host: hall\r\n{self._headers}{bearer}Content-Length: {len(body)}\r\n"
        self._link[1].write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n".encode() + body)
        return await self.read_to(b"\r\n\r\n")

    async def read_to(self, end):
        return await self._link[0].readuntil(end)

    async def ask(self, *request, raw=False):
        async with self._turn:
            try:
                head = await self.send(*request)
            except (ConnectionError, asyncio.IncompleteReadError):  # It was idle, and so closed.
                self.close()
                head = await self.send(*request)
            size = int(re.search(rb"content-length: (\d+)", head)[1])
            body = await self._link[0].readexactly(size)
        assert head.startswith(b"HTTP/1.1 2"), body
        return body if raw else json.loads(body)

    def close(self):
        if self._link:
            self._link[1].close()
        self._link = None


class OpenPage:
    """`asked` counts its requests. Given a stream for a socket, it does as 88b7849's pages did."""

    def __init__(self, port, path, cookie=""):
        self.asked, self.offers, self.on_drawn = Counter(), None, lambda page: None
        self._port, self.path, self.cookie = port, path, cookie
        headers = f"Cookie: {cookie}\r\nX-Warband-Page: 1\r\n"
        self._phone, self._second_link = Phone(port, headers), Phone(port, headers)
        self._drawing = self._socket = self._answer = None
        self._tasks, self._faults, self._loads = set(), [], 0

    @property
    def seq(self):
        return int(self.main["seq"])

    @property
    def busy(self):
        assert not self._faults, self._faults
        return len(self._tasks) > 1

    async def open(self):
        await self._draw()
        self._connected = asyncio.Event()
        self._start(self._listen())
        await self._connected.wait()
        return self

    async def close(self):
        for task in (tasks := [*self._tasks]):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._phone.close()
        self._second_link.close()
        assert not self._faults, self._faults

    async def act(self, action):
        """Gives the answer, once this page shows it, and the milliseconds until it came."""
        body = {"action": action, "after": self.offers["seq"], "nonce": secrets.token_hex(16)}
        self._answer, began = asyncio.Future(), time.perf_counter()
        self.asked["actions"] += 1
        if self._socket and self._socket.state is State.OPEN and not self._watchdog.expired():
            self._watchdog.reschedule(None)  # A page would send a lost move again, over HTTP.
            await self._socket.send(json.dumps(body | {"id": 1, "key": secrets.token_hex(16)}))
            answer = await self._answer
        else:
            answer = await self._second_link.ask("POST", self._api("/actions"), None, body)
        loads = self._loads
        taken = (time.perf_counter() - began) * 1000
        await self.catch_up_to(answer.get("seq", self.seq + 1))  # A refusal redraws it too.
        if self._loads == loads:
            self._start(self._load_offers())
        return answer, taken

    async def catch_up_to(self, seq):
        if self._drawing:
            await asyncio.shield(self._drawing)
        if seq > self.seq:
            self._drawing = self._drawing or self._start(self._draw())
            await asyncio.shield(self._drawing)

    def _api(self, path):
        return f"{self.main['base']}/api{path}?as={self.main['role']}"

    def _start(self, work):
        def ended(task):
            self._tasks.remove(task)
            if not task.cancelled() and task.exception():
                self._faults.append(task.exception())

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(ended)
        return task

    async def _draw(self):
        self.asked["page"] += 1
        page = await self._phone.ask("GET", self.path, raw=True)
        main = re.search(rb"<main [^>]*", page)[0].decode()
        self.main = {
            k: html.unescape(v) for k, v in re.findall(r'data-([\w-]+)(?:="([^"]*)")?', main)
        }
        self._drawing = None
        self.on_drawn(self)
        self._start(self._load_offers())

    async def _load_offers(self):
        self._loads += 1
        if self.main.get("offers") != "yes":
            self.offers = None
            return
        self.asked["offers"] += 1
        self.offers = await self._second_link.ask("GET", self._api("/offers"))

    async def _listen(self):
        while True:
            try:
                async with asyncio.timeout(LONGEST_SILENCE) as self._watchdog:
                    await (
                        self._by_socket() if "/socket" in self.main["stream"] else self._by_events()
                    )
            except TimeoutError:
                continue

    async def _by_socket(self):
        url = f"ws://127.0.0.1:{self._port}{self.main['stream']}"
        options = {"proxy": None, "ping_interval": None, "open_timeout": None, "close_timeout": 0}
        async with connect(url, additional_headers={"Cookie": self.cookie}, **options) as socket:
            await socket.send(json.dumps({"after": self.seq - 1}))
            self._socket = socket
            while True:
                message = json.loads(await socket.recv())
                if "entry" in message:
                    self._heard(message["entry"])
                else:
                    self._answer.set_result(message)

    async def _by_events(self):
        stream = Phone(self._port)
        try:
            await stream.send("GET", f"{self.main['stream']}&after={self.seq}")
            self._connected.set()
            while True:
                if (line := await stream.read_to(b"\n")).startswith(b"data: "):
                    self._heard(json.loads(line.removeprefix(b"data: ")))
        finally:
            stream.close()

    def _heard(self, entry):
        self._connected.set()
        self._watchdog.reschedule(asyncio.get_running_loop().time() + LONGEST_SILENCE)
        if not entry.get("quiet"):
            self._start(self.catch_up_to(entry["seq"]))


async def opened(pages):
    """A few at a time, as people arrive."""
    for start in range(0, len(pages), 8):
        await asyncio.gather(*(page.open() for page in pages[start : start + 8]))
    return pages


async def at_rest(pages, seconds=0.1):
    """Until no page has asked for anything for that long."""
    while True:
        before = sum(page.asked.total() for page in pages)
        await asyncio.sleep(seconds)
        if before == sum(page.asked.total() for page in pages) and not any(p.busy for p in pages):
            return
