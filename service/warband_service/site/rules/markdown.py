"""A rulebook's Markdown as HTML. Raw HTML in it stays text, and only its own pictures load."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup

from warband_service.web.citations import MARKDOWN, RuleLinks, linked, stated_rules

_CHAPTER = ("heading_open", "h2", 0)


class Chapter(NamedTuple):
    """What stands under one `##` heading."""

    title: str
    anchor: str
    html: Markup
    has_rules: bool


class Book(NamedTuple):
    """A rulebook, cut up so that a page can put its own chapters in between."""

    title: str
    preface: Markup
    chapters: list[Chapter]


def render(text: str, pictures: Mapping[str, str], links: RuleLinks) -> Book:
    """`pictures` has the address of each, by its file name."""
    tokens, title = MARKDOWN.parse(text), ""
    if tokens and tokens[0].tag == "h1":
        title, tokens = _plain(tokens[1]), tokens[3:]
    for rule, place in stated_rules(tokens):
        tokens[place].attrs |= {"id": rule, "class": "stated"}
    for place, token in enumerate(tokens):
        token.attrs.pop("style", None)  # A column's alignment, which the pages' policy forbids.
        token.tag = "h2" if token.tag == "h1" else token.tag
        if token.type == "heading_open":
            token.meta["title"] = _plain(tokens[place + 1])
            token.attrs["id"] = _anchor_of(token.meta["title"])
        elif token.type in ("table_open", "fence", "code_block"):
            token.attrs["tabindex"] = "0"  # They scroll sideways on a phone.
        elif token.children:
            _link_up(token.children, pictures, links)
    starts = [n for n, t in enumerate(tokens) if (t.type, t.tag, t.level) == _CHAPTER]
    preface, *parts = (tokens[a:b] for a, b in zip([0, *starts], [*starts, None], strict=True))
    chapters = [
        Chapter(p[0].meta["title"], str(p[0].attrs["id"]), _html(p[3:]), any(stated_rules(p)))
        for p in parts
    ]
    return Book(title, _html(preface), chapters)


def _anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


def _link_up(inline: Sequence[Token], pictures: Mapping[str, str], links: RuleLinks) -> None:
    in_link = False
    for token in inline:
        if token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
        elif token.type == "image":
            if address := pictures.get(unquote(str(token.attrs["src"])).removeprefix("./")):
                token.attrs["src"] = address
            else:
                token.type = "text"
        elif token.type == "text" and not in_link:
            token.type, token.content = "html_inline", str(linked(token.content, links))


def _plain(inline: Token) -> str:
    return "".join(_plain(t) if t.children else t.content for t in inline.children or ())


def _html(tokens: Sequence[Token]) -> Markup:
    return Markup(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
