"""What lies between a page's WebSocket and the host, for tests that make it misbehave."""

import json


class Wire:
    """It loads the page again, and waits until its socket has been told an entry."""

    def __init__(self, page):
        self.before_first_action = lambda: None
        self.loses_answers = False
        self.is_silent = False
        self.actions = []
        self._told = False
        page.route_web_socket("**/socket?*", self._join)
        page.reload()
        while not self._told:
            page.wait_for_timeout(20)

    def _join(self, near):
        far = near.connect_to_server()

        def outward(text):
            if "action" in json.loads(text):
                if not self.actions:
                    self.before_first_action()
                self.actions.append(json.loads(text))
            far.send(text)

        def inward(text):
            self._told = True
            if self.loses_answers and "id" in json.loads(text):
                near.close()
            elif not self.is_silent:
                near.send(text)

        near.on_message(outward)
        far.on_message(inward)
