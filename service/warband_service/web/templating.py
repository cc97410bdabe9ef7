"""The static files, and the templates' environment: everything escaped, and our filters."""

import functools
import mimetypes
import re
from datetime import date
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from pathlib import Path

import jinja2
import msgspec
import segno
from litestar import Router
from litestar.datastructures import CacheControlHeader
from litestar.plugins.jinja import JinjaTemplateEngine
from litestar.static_files import create_static_files_router
from litestar.template import TemplateConfig
from markupsafe import Markup

from warband_core.drawing.changes import changes
from warband_core.game.clock.terms import terms_in_words
from warband_core.tournament.scorings import READY_MADE, bands
from warband_core.wording import listed
from warband_service.web.citations import cited
from warband_service.web.plans import lay_out

STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_ID = re.compile(r"\b([a-z][0-9]{0,2}-[0-9]{1,3})\b")


def static_files() -> Router:
    # Windows's registry may say otherwise, and a browser runs no module of another type.
    for suffix, kind in _MEDIA_TYPES.items():
        mimetypes.add_type(kind, suffix)
    for_ever = CacheControlHeader(public=True, max_age=365 * 24 * 3600, immutable=True)
    return create_static_files_router(_static_path(), [STATIC], cache_control=for_ever)


def template_config() -> TemplateConfig[JinjaTemplateEngine]:
    return TemplateConfig(instance=JinjaTemplateEngine.from_environment(environment()))


@functools.cache
def _static_path() -> str:
    """Named for what is in the folder, so that a browser may keep its files for ever."""
    files = [file.read_bytes() for file in sorted(STATIC.rglob("*")) if file.is_file()]
    return f"/static/{sha256(b''.join(files)).hexdigest()[:12]}"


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


def _counted(count: float, noun: str) -> str:
    return f"{_figure(count)} {noun}{'s' * (count != 1)}"


def _day(at: str) -> str:
    day = date.fromisoformat(at[:10])
    return f"{day:%b} {day.day}, {day.year}"


def _typed(value: float) -> str:
    """For a field: with every digit, so that saving it again changes nothing."""
    return format(Decimal(str(value)).normalize(), "f")


@functools.cache
def environment() -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals |= {"static": _static_path(), "qr": _qr, "scorings": READY_MADE}
    jinja.filters |= {
        "bands": bands,
        "changes": changes,
        "cited": cited,
        "clock_terms": terms_in_words,
        "counted": _counted,
        "day": _day,
        "figure": _figure,
        "typed": _typed,
        "laid_out": lay_out,
        "unbroken": _unbroken,
        "listed": lambda words: listed(list(words)),
        "json": lambda value: msgspec.json.encode(value).decode(),
        "kind": lambda value: value.__struct_config__.tag,
    }
    return jinja
