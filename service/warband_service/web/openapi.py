"""The OpenAPI document, from the handlers' signatures. Litestar's own drops discriminators."""

import functools
from collections.abc import Iterator
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, NamedTuple, get_args, get_origin

import msgspec
from litestar import Litestar, MediaType, Response
from litestar.handlers import HTTPRouteHandler
from litestar.params import QueryParameter
from litestar.routes import HTTPRoute
from litestar.typing import FieldDefinition

from warband_service.web import problems

_FILE = {"schema": {"type": "string", "format": "binary"}}
_ANY_FILE = "application/octet-stream"
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A retry with the same key gets the first answer. Use a UUID.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}


class Operation(NamedTuple):
    """One method of one public route."""

    method: str
    route: HTTPRoute
    handler: HTTPRouteHandler

    @property
    def path(self) -> str:
        return self.route.path_format

    @property
    def body(self) -> Any:
        """The type of its JSON body, if it takes one."""
        return self.handler.parsed_data_field and self.handler.parsed_data_field.annotation

    @property
    def answer(self) -> Any:
        """The type of its answer, if that is JSON."""
        is_json = self.handler.media_type == MediaType.JSON
        kind = self.handler.parsed_fn_signature.return_type.annotation if is_json else None
        return get_args(kind)[0] if get_origin(kind) is Response else kind

    @property
    def query(self) -> list[FieldDefinition]:
        fields = self.handler.parsed_fn_signature.parameters.values()
        return [field for field in fields if isinstance(field.kwarg_definition, QueryParameter)]


def operations(app: Litestar) -> Iterator[Operation]:
    for route in app.routes:
        for handler in route.route_handlers if isinstance(route, HTTPRoute) else ():
            if handler.resolve_include_in_schema() and isinstance(route, HTTPRoute):
                yield from (Operation(method, route, handler) for method in handler.http_methods)


@functools.lru_cache(maxsize=1)
def openapi_document(app: Litestar) -> dict[str, Any]:
    public = list(operations(app))
    kinds = [problems.Problem, *(kind for op in public for kind in (op.answer, op.body) if kind)]
    references, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(kinds, references, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for operation in public:
        described = _described(operation, schemas)
        paths.setdefault(operation.path, {})[operation.method.lower()] = described
    problem = {"content": {problems.MEDIA_TYPE: {"schema": schemas[problems.Problem]}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Warband", "version": version("warband")},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {
            "schemas": _for_generators(components),
            "responses": {"Problem": {"description": "Why not, as RFC 9457 has it.", **problem}},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _described(operation: Operation, schemas: dict[Any, Any]) -> dict[str, Any]:
    handler = operation.handler
    name = str(handler.operation_id or handler.handler_name)
    described: dict[str, Any] = {
        "operationId": name.format_map(handler.opt),  # A shared route's names its `kind`.
        "summary": " ".join((handler.fn.__doc__ or "").split()),
        "parameters": list(_parameters(operation)),
        "responses": {
            **{
                str(status): {
                    "description": HTTPStatus(status).phrase,
                    "content": _content(handler.media_type, schemas.get(operation.answer)),
                }
                for status in (handler.status_code, *handler.opt.get("other_statuses", ()))
            },
            "default": {"$ref": "#/components/responses/Problem"},
        },
    }
    if operation.body:
        described["requestBody"] = {
            "content": {MediaType.JSON: {"schema": schemas[operation.body]}}
        }
    elif "body" in handler.parsed_fn_signature.parameters:
        described["requestBody"] = {"content": {_ANY_FILE: _FILE}, "required": True}
    return described


def _content(media_type: str, schema: Any) -> dict[str, Any]:
    if schema or media_type.startswith("text/"):
        return {media_type: {"schema": schema or {"type": "string"}}}
    # A client generator leaves out an answer unless it knows one of its types.
    return {media_type: _FILE, _ANY_FILE: _FILE}


def _for_generators(part: Any) -> Any:
    """The same schemas, with arrays as client generators read them: `items` is never a boolean,
    and is missing only from a tuple, which its `maxItems` closes.
    """
    if isinstance(part, list):
        return [_for_generators(each) for each in part]
    if not isinstance(part, dict):
        return part
    part = {key: _for_generators(value) for key, value in part.items()}
    if part.get("type") == "array" and part.setdefault("items", {}) is False:
        del part["items"]
    return part


def _parameters(operation: Operation) -> Iterator[dict[str, Any]]:
    for name, part in operation.route.path_parameters.items():
        schema = msgspec.json.schema(part.type)
        yield {"name": name, "in": "path", "required": True, "schema": schema}
    for field in operation.query:
        kind = field.inner_types[0].annotation if field.is_optional else field.annotation
        declared: Any = field.kwarg_definition
        schema = msgspec.json.schema(kind) | (declared.schema_extra or {})
        yield {
            "name": field.name,
            "in": "query",
            "description": declared.description,
            "schema": schema,
        }
    if operation.method != "GET":
        yield _IDEMPOTENCY_KEY
