"""Every route, from the handlers and types that the OpenAPI document is made from."""

import msgspec
from msgspec import inspect as types

from tests.support.reference.source import field_notes, one_line, page
from warband_service.app import create_litestar
from warband_service.web.openapi import operations

HEAD = """\
# Routes

Every route, with its fields. `?` marks a field that may be left out. The same is in a running \
service's `/openapi.json`. [HTTP API](api.md) and [Tournaments over HTTP](api-tournaments.md) \
explain how the routes work together, and who may use them.

[The host](#the-host) · [Games](#games) · [Tournaments](#tournaments) · [Shapes](#shapes)"""
GROUPS = {"/v1/games": "Games", "/v1/tournaments": "Tournaments"}
PLAIN = {
    types.IntType: "integer", types.FloatType: "number", types.StrType: "string",
    types.BoolType: "boolean", types.NoneType: "null", types.DateTimeType: "time",
    types.AnyType: "any", types.RawType: "any",
}  # fmt: skip


def reference():
    groups, shapes = {"The host": [], "Games": [], "Tournaments": []}, []
    for operation in sorted(operations(create_litestar()), key=lambda op: (op.path, op.method)):
        group = GROUPS.get("/".join(operation.path.split("/")[:3]), "The host")
        groups[group] += route(operation, shapes)
    described = []
    for shape in shapes:  # It grows as `spelt` meets further types.
        parts = one_line(shape.cls.__doc__), fields(shape, shapes)
        described.append((shape.cls.__name__, *parts))
    groups["Shapes"] = [
        part for name, *rest in sorted(described) for part in (f"### {name}", *rest)
    ]
    return page(
        HEAD, *(part for title, parts in groups.items() for part in (f"## {title}", *parts))
    )


def route(operation, shapes):
    handler = operation.handler
    yield from (f"### `{operation.method} {operation.path}`", one_line(handler.fn.__doc__))
    if query := operation.query:
        lines = (item(f"{each.name}?", "", each.kwarg_definition.description) for each in query)
        yield from ("Query:", "\n".join(lines))
    if operation.body:
        yield from ("Body:", fields(types.type_info(operation.body), shapes))
    elif "body" in handler.parsed_fn_signature.parameters:
        yield "Body: the file itself."
    answer = operation.answer and types.type_info(operation.answer)
    if isinstance(answer, types.StructType):
        yield from (f"Answer ({handler.status_code}):", fields(answer, shapes))
    else:
        media_type = getattr(handler.media_type, "value", handler.media_type)
        yield f"Answer ({handler.status_code}): `{media_type}`"


def fields(struct, shapes):
    notes = field_notes(struct.cls)
    tag = getattr(struct, "tag", None)
    lines = [item(struct.tag_field, f"`{tag}`", "")] if tag else []
    for field in struct.fields:
        kind = spelt(field.type, shapes)
        if field.default not in (msgspec.NODEFAULT, msgspec.UNSET, None, "", ()):
            kind += f"; by default `{msgspec.json.encode(field.default).decode()}`"
        name = field.encode_name + ("" if field.required else "?")
        lines.append(item(name, kind, notes.get(field.name)))
    return "\n".join(lines)


def item(name, kind, note):
    return f"- `{name}`" + (f" ({kind})" if kind else "") + (f": {note}" if note else "")


def either(kinds):
    return " or ".join(filter(None, [", ".join(kinds[:-1]), kinds[-1]]))


def spelt(kind, shapes):
    """A type in JSON's words, with its bounds. Structs that it names are added to `shapes`."""
    match kind:
        case types.Metadata():
            return spelt(kind.type, shapes)
        case types.StructType() | types.DataclassType():
            shapes += [kind] * all(each.cls is not kind.cls for each in shapes)
            return f"[{kind.cls.__name__}](#{kind.cls.__name__.lower()})"
        case types.LiteralType():
            return either([f"`{value}`" for value in sorted(kind.values)])
        case types.UnionType():
            return either([spelt(each, shapes) for each in kind.types])
        case types.CollectionType():
            most = f" of up to {kind.max_length:,} items" if kind.max_length else ""
            return f"\\[{spelt(kind.item_type, shapes)}, …\\]{most}"
        case types.TupleType():
            return f"\\[{', '.join(spelt(each, shapes) for each in kind.item_types)}\\]"
        case types.DictType():
            values = spelt(kind.value_type, shapes)
            return "object" if values == "any" else f"object of {values}"
        case types.StrType() if kind.max_length:
            return f"string of up to {kind.max_length:,} characters"
        case types.IntType() | types.FloatType() if None not in (kind.ge, kind.le):
            return f"{PLAIN[type(kind)]} from {kind.ge:,} to {kind.le:,}"
    return PLAIN[type(kind)]
