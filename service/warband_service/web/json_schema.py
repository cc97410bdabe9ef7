"""JSON Schemas of plugins' types."""

import functools
from typing import Any

import msgspec


@functools.cache
def schema_of(kind: Any) -> dict[str, Any]:
    schema = msgspec.json.schema(kind)
    # The type's own schema comes to the top, where a form looks for its fields.
    own = schema["$defs"][schema["$ref"].rpartition("/")[2]]
    return {**own, "$defs": schema["$defs"]} if "$ref" in str(own) else dict(own)
