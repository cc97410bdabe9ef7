"""The OpenAPI document, from msgspec's schemas: Litestar's own drop discriminators."""

import re
from collections.abc import Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, get_type_hints

import msgspec

from warband_service.api import problems
from warband_service.api.routing import JSON, Route

_FILE = {"type": "string", "format": "binary"}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A retry with the same key gets the first answer. Use a UUID.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}


def openapi_document(routes: Sequence[Route]) -> dict[str, Any]:
    kinds: list[Any] = [problems.Problem]
    kinds += [_answer(route) for route in routes if route.gives == JSON]
    kinds += [route.body for route in routes if isinstance(route.body, type)]
    references, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(kinds, references, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    problem = {"content": {problems.MEDIA_TYPE: {"schema": schemas[problems.Problem]}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Warband", "version": version("warband")},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {
            "schemas": components,
            "responses": {"Problem": {"description": "Why not, as RFC 9457 has it.", **problem}},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _answer(route: Route) -> Any:
    return get_type_hints(route.answerer)["return"]


def _operation(route: Route, schemas: dict[Any, Any]) -> dict[str, Any]:
    parameters: list[dict[str, Any]] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", route.path)
    ]
    parameters += [
        {"name": name, "in": "query", "description": text, "schema": msgspec.json.schema(kind)}
        for name, (kind, text) in route.query.items()
    ]
    if route.method != "GET":
        parameters.append(_IDEMPOTENCY_KEY)
    answer = schemas[_answer(route)] if route.gives == JSON else _FILE
    operation: dict[str, Any] = {
        "operationId": route.answerer.__name__,
        "summary": " ".join((route.answerer.__doc__ or "").split()),
        "parameters": parameters,
        "responses": {
            str(route.status): {
                "description": HTTPStatus(route.status).phrase,
                "content": {route.gives: {"schema": answer}},
            },
            "default": {"$ref": "#/components/responses/Problem"},
        },
    }
    if isinstance(route.body, type):
        operation["requestBody"] = {"content": {JSON: {"schema": schemas[route.body]}}}
    elif route.body:
        operation["requestBody"] = {"content": {route.body: {"schema": _FILE}}, "required": True}
    return operation
