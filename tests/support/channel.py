"""A stand-in for the operator's channel, on a port of this machine."""

import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "hush-7c1f09e2"


class StandIn:
    """It answers with `status`. While that is None, it hangs."""

    def __init__(self):
        self.status = 200
        self.paths = []
        self._messages = queue.SimpleQueue()
        self._closing = threading.Event()
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status, body = stand_in.status, self.rfile.read(int(self.headers["content-length"]))
                stand_in.paths.append(self.path)
                stand_in._messages.put(json.loads(body))
                if status is None:
                    stand_in._closing.wait()
                    return
                self.send_response(status)
                self.send_header("location", "/elsewhere")
                self.send_header("content-length", "0")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"json://127.0.0.1:{self._server.server_port}/{SECRET}"

    def next(self):
        """The next message, with its `title` and `message`."""
        return self._messages.get(timeout=20)

    def text(self):
        return self.next()["message"]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
