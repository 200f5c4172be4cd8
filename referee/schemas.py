"""marshmallow schemas made from type hints, so that a shape is written down once."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from marshmallow import Schema, ValidationError, fields, validate

from referee.errors import RefereeError, quoted
from referee.hints import Between, Described

# Makers of fields, for the hints that need more than their type.
Special = Mapping[Any, Callable[..., fields.Field[Any]]]


class Flag(fields.Boolean):
    """True or false, and nothing that merely looks like them."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class RequestSchema(Schema):
    """An optional field that is null counts as left out."""

    shape: Any = None  # the dataclass to load into, if any

    def load(self, data: Any, **options: Any) -> Any:
        if isinstance(data, dict):
            data = {k: v for k, v in data.items() if v is not None or k not in self.fields}
        loaded = super().load(data, **options)
        return self.shape(**loaded) if self.shape else loaded


def fields_of(shape: Any, special: Special, base: type[Schema] = Schema) -> dict[str, Any]:
    """A field for each of a class's attributes, or of a function's keyword-only parameters."""
    hints = get_type_hints(shape, include_extras=True)
    return {
        name: field_for(hints[name], special, base, required=given.default is given.empty)
        for name, given in inspect.signature(shape).parameters.items()
        if isinstance(shape, type) or given.kind == given.KEYWORD_ONLY
    }


def schema_of(shape: Any, special: Special, base: type[Schema] = Schema) -> Any:
    schema: Any = base.from_dict(fields_of(shape, special, base), name=shape.__name__)
    schema.shape = shape
    return schema


def field_for(
    hint: Any, special: Special, base: type[Schema] = Schema, **options: Any
) -> fields.Field[Any]:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in special:
        return special[hint](**options)
    if origin in (Union, UnionType) and NoneType in parts:
        others = Union[tuple(part for part in parts if part is not NoneType)]  # type: ignore[valid-type]  # noqa: UP007
        return field_for(others, special, base, allow_none=True, **options)
    if origin is Annotated:
        for note in parts[1:]:
            if isinstance(note, Between):
                options["validate"] = (validate.Range if parts[0] is int else validate.Length)(
                    *note
                )
            elif isinstance(note, Described):
                options["metadata"] = {"description": note.text}
        return field_for(parts[0], special, base, **options)
    if origin is Literal:
        return fields.String(validate=validate.OneOf(parts), **options)
    if origin:
        inner = [field_for(part, special, base) for part in parts if part is not ...]
        return fields.Dict(*inner, **options) if inner[1:] else fields.List(inner[0], **options)
    if hint is int:  # strict, or 1.9 would be read as 1
        return fields.Integer(
            strict=True, error_messages={"invalid": "Use a whole number."}, **options
        )
    plain = {str: fields.String, bool: Flag, Any: fields.Raw}.get(hint)
    return plain(**options) if plain else fields.Nested(schema_of(hint, special, base), **options)


def load(schema: Schema, data: Any) -> Any:
    """The fields in a request, or a refusal that names each one at fault."""
    try:
        return schema.load(data)
    except ValidationError as error:
        found = [(".".join(map(str, path)), text) for path, text in complaints(error.messages)][:5]
    text = " ".join(f"{quoted(path)}: {problem}" if path else problem for path, problem in found)
    raise RefereeError("bad_request", text, field=found[0][0])


def complaints(messages: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], str]]:
    """Each of marshmallow's nested messages, with the fields and list places that lead to it."""
    if isinstance(messages, dict):
        for key, inner in messages.items():
            wrapper = key == "_schema" or (key in ("key", "value") and len(path) > 1)
            yield from complaints(inner, path if wrapper else (*path, key))
    elif isinstance(messages[0], dict):
        yield from complaints(messages[0], path)
    else:
        yield path, str(messages[0])


def object_of(name: str = "GeneratedSchema", /, **parts: Any) -> type[Schema]:
    """The schema of a JSON object. A part is a field, or else required: a hint or a [schema]."""

    def field(part: Any) -> Any:
        if isinstance(part, list):
            return fields.List(fields.Nested(part[0]), required=True)
        return part if isinstance(part, fields.Field) else field_for(part, {}, required=True)

    return Schema.from_dict({key: field(part) for key, part in parts.items()}, name=name)
