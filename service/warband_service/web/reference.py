"""The API reference, drawn from the OpenAPI document with nothing fetched from elsewhere."""

from typing import Any

from litestar import Response

from warband_service.api.app import get_openapi
from warband_service.web.page_call import PageCall
from warband_service.web.rendering import page
from warband_service.web.routing import Pages

pages = Pages()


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


@pages.add("GET", "/reference")
async def reference(call: PageCall) -> Response[str]:
    return await page("reference", document=await get_openapi(call), in_words=_type_in_words)
