"""A log's WebSocket, as a program sees it."""

import json
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


class Socket:
    """Entries and answers come in any order, so each kind waits for its turn to be read."""

    def __init__(self, connection):
        self.connection = connection
        self._unread = {True: [], False: []}

    def _next(self, is_entry):
        while not self._unread[is_entry]:
            message = json.loads(self.connection.recv(20))
            self._unread["entry" in message].append(message)
        return self._unread[is_entry].pop(0)

    def entry(self):
        return self._next(True)["entry"]

    def answer(self):
        return self._next(False)

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def ask(self, id=1, **message):
        self.send(id=id, **message)
        answer = self.answer()
        assert answer.pop("id") == id
        return answer

    def ending(self):
        """The code of the problem that it is closed with. No entry may be left unread."""
        problem = self.answer()["problem"]
        with pytest.raises(ConnectionClosed) as closed:
            self.entry()
        assert closed.value.rcvd.code == 4000 + problem["status"]
        return problem["code"]


@contextmanager
def opened(server, path, greeting=None, **options):
    url = str(server.http.base_url.join(path)).replace("http", "ws", 1)
    with connect(url, proxy=None, max_queue=None, **options) as connection:
        connection.send(json.dumps(greeting or {}))
        yield Socket(connection)


def socket_of(log, by=None, **greeting):
    greeting |= {"token": log.tokens[by]} if by else {}
    return opened(log.server, f"{log.path}/socket", greeting)
