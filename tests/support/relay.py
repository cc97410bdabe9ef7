"""A TCP relay on this machine, between a node and the tests' PostgreSQL, that can misbehave."""

import contextlib
import socket
import threading


class Relay:
    def __init__(self, port):
        self.lose_answer_to = None
        """The next message that holds these bytes is delivered, and its answer is not."""
        self.flowing = threading.Event()
        """While this is clear, the network is silent."""
        self.flowing.set()
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                node, _ = self._listener.accept()
                try:
                    database, doomed = socket.create_connection(self._target), threading.Event()
                except ConnectionError:
                    node.close()
                    continue
                for ends in ((node, database, doomed, True), (database, node, doomed, False)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, doomed, asking):
        with contextlib.suppress(OSError):
            while data := source.recv(2**16):
                self.flowing.wait()
                if asking and self.lose_answer_to and self.lose_answer_to in data:
                    self.lose_answer_to = None
                    doomed.set()
                if asking or not doomed.is_set():
                    sink.sendall(data)
                elif data.endswith(b"Z\0\0\0\x05I"):  # ReadyForQuery: it has committed.
                    break
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
        source.close()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.flowing.set()
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
