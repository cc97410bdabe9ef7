"""Reading a battle report, as a browser would."""

from html.parser import HTMLParser


class Report(HTMLParser):
    """`text` has the words within each element that has an id, and `tags` every start tag."""

    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.text, self._open = html, [], {}, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if name := dict(attrs).get("id"):
            assert name not in self.text, f"Two elements have the id {name}"
            self.text[name] = ""
        if tag not in ("meta", "link", "input"):
            self._open.append(name)

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        for name in filter(None, self._open):
            self.text[name] += data

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.tags if attribute in attrs]

    @property
    def moves(self):
        return [int(name[5:]) for name in self.text if name.startswith("move-")]

    @property
    def boards(self):
        return self.values("class").count("still")

    def assert_inert(self):
        """It can run nothing, and fetch nothing."""
        assert not {"script", "img", "a", "button", "form"} & {tag for tag, _ in self.tags}
        assert all(to.startswith("#") or to == "data:," for to in self.values("href"))
        assert not self.values("src")
        assert not any(way in self.html for way in ("url(", "@import"))


def report_of(game, by=None):
    answer = game.get("/report.html", by)
    assert answer.is_success, answer.text
    return Report(answer.text)
