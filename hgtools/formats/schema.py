"""The JSON Schema of design files, for editors."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from hgtools.catalogue.book import Book
from hgtools.formats.design_files import FORMAT
from hgtools.formats.kinds import DEFAULT_KIND
from hgtools.ledger.kind import Kind
from hgtools.ledger.model import Section

_SHORTHANDS = {"string": "name", "integer": 1}


def json_schema(book: Book, kind: Kind = DEFAULT_KIND) -> dict[str, Any]:
    class Generator(GenerateJsonSchema):
        """Gives the model's names their book, and leaves out what TOML can't write."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self.book = book

        def model_schema(self, schema: Any) -> JsonSchemaValue:
            table = super().model_schema(schema)
            section: type[Section] = schema["cls"]
            short = [{"type": name} for name, trial in _SHORTHANDS.items() if section.from_shorthand(trial) != trial]
            return {"anyOf": [table, *short]} if short else table

        def nullable_schema(self, schema: Any) -> JsonSchemaValue:
            return self.generate_inner(schema["schema"])

        def default_schema(self, schema: Any) -> JsonSchemaValue:
            shows = isinstance(schema.get("default"), str | int | float)
            return super().default_schema(schema) if shows else self.generate_inner(schema["schema"])

        def field_title_should_be_set(self, schema: Any) -> bool:
            return False

    schema = kind.model.model_json_schema(schema_generator=Generator)
    schema["properties"] |= {
        "format": {"type": "integer", "minimum": 1, "maximum": FORMAT},
        "rules": {"type": "string"},
    }
    return {"$schema": Generator.schema_dialect, **schema, "title": "hgtools design file"}
