"""Jinja, with everything escaped, under a strict Content-Security-Policy."""

import asyncio
import functools
import re
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import Any

import jinja2
import msgspec
import segno
from litestar import Response
from markupsafe import Markup

from warband_core.game.story import listed

STATIC = Path(__file__).with_name("static")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_ID = re.compile(r"\b([a-z][0-9]{0,2}-[0-9]{1,3})\b")


@functools.cache
def static_files() -> dict[str, bytes]:
    files = sorted(file for file in STATIC.rglob("*") if file.is_file())
    return {file.relative_to(STATIC).as_posix(): file.read_bytes() for file in files}


@functools.cache
def static_folder() -> str:
    """Named for what is in it, so that a browser may keep the files for ever."""
    return f"/static/{sha256(b''.join(static_files().values())).hexdigest()[:12]}"


def _qr(text: str, label: str, mask: int | None = None) -> Markup:
    code = segno.make(text, error="m", micro=False, mask=mask)
    svg = code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff", border=3)
    return Markup(svg.replace("<svg", Markup('<svg role="img" aria-label="{}"').format(label), 1))


def _unbroken(text: str) -> Markup:
    """A line may not break inside an id such as a-5."""
    parts = enumerate(_ID.split(text))
    return Markup().join(
        Markup('<span class="id">{}</span>').format(p) if n % 2 else p for n, p in parts
    )


def _figure(value: float | Fraction) -> str:
    """Rounded only for display."""
    return f"{float(value):.3f}".rstrip("0").rstrip(".").replace("-", "−")


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"static": static_folder(), "qr": _qr}
    environment.filters |= {
        "figure": _figure,
        "unbroken": _unbroken,
        "listed": lambda words: listed(list(words)),
        "json": lambda value: msgspec.json.encode(value).decode(),
        "kind": lambda value: value.__struct_config__.tag,
    }
    return environment


def rendered(template: str, status: int = 200, /, **context: Any) -> Response[str]:
    html = _environment().get_template(f"{template}.html").render(context)
    # Not no-referrer, under which a browser may send `Origin: null` with the page's own requests.
    headers = {"content-security-policy": POLICY, "referrer-policy": "same-origin"}
    return Response(html, status_code=status, media_type="text/html", headers=headers)


async def page(template: str, /, **context: Any) -> Response[str]:
    return await asyncio.to_thread(lambda: rendered(template, **context))
