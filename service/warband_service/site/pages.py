"""The home page, the page that checks a file, and the API's reference."""

import asyncio
from typing import Any

from litestar import Controller, get, post
from litestar.di import NamedDependency
from litestar.params import RawBody

from warband_core.rules.loading import contributions
from warband_service.games.creation.rules_form import ruleset_choices
from warband_service.games.opponents import opponents
from warband_service.hosting.archives import check_upload
from warband_service.hosting.host import Host
from warband_service.logs.concerns import changes_in
from warband_service.site.presets import preset_tiles
from warband_service.web.guards import host_key_only
from warband_service.web.openapi import openapi_document
from warband_service.web.pages import Page, part
from warband_service.web.request import MOST_FILE_BYTES, StrictRequest


class SitePages(Controller):
    @get("/")
    async def home(self, host: NamedDependency[Host]) -> Page:
        catalogue = host.config.catalogue
        offered = [each.it for each in contributions.pairing_systems(catalogue).values()]
        return Page(
            "home",
            choices=await asyncio.to_thread(ruleset_choices, host.config),
            presets=await asyncio.to_thread(preset_tiles, host.config),
            systems=[system for system in offered if not system.cut],
            tiebreaks=[each.it for each in contributions.tiebreaks(catalogue).values()],
            bots=opponents(catalogue),
        )

    @get("/check")
    async def check_page(self) -> Page:
        return Page("check")

    @post("/check", status_code=200, guards=[host_key_only], request_max_body_size=MOST_FILE_BYTES)
    async def check_file(
        self, body: RawBody, host: NamedDependency[Host], request: StrictRequest
    ) -> dict[str, str]:
        """Audit anybody's archive or evidence, and keep nothing of it."""
        report = await request.unless_abandoned(host.archive_workers.run(check_upload, body))
        changes = changes_in(report)
        return await part(request, "report", report=report, changes=changes, mine=None, base=None)

    @get("/reference")
    async def reference(self, request: StrictRequest) -> Page:
        """Drawn from the OpenAPI document, with nothing fetched from elsewhere."""
        return Page("reference", document=openapi_document(request.app), in_words=_type_in_words)


def _type_in_words(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema:
        return " or ".join(map(_type_in_words, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(f'"{value}"' for value in schema["enum"])
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type_in_words, schema['prefixItems']))}]"
    if isinstance(items := schema.get("items"), dict):
        return f"list of {_type_in_words(items)}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"map of {_type_in_words(values)}"
    return "file" if schema.get("format") == "binary" else str(schema.get("type", "any JSON"))
