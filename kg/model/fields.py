"""How a field of a result is declared once, for every place that shows it.

    gpus: Annotated[int | None, Published(correction="gpus", heading="GPUs")] = None

That line makes `gpus` a key of `kg extract`, the triple `kg:gpus`, a column of the store's `claims` table, of
`kg claims` and of the page, a key of the corrections file, and `kg fix claim --set gpus=8`.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.alias_generators import to_camel

from kg.model.entities import RELATION_KINDS, Entity, Kind, Relation
from kg.text import plain


@dataclass(frozen=True)
class Published:
    """Marks a field that users see, and says where its name differs from the attribute's."""

    term: str | None = None
    """Its property in the graph. Unless given, its name in camel case."""
    column: str | bool = True
    """Its column in `kg claims`: True for its own name, and False if another column tells it."""
    heading: str | None = None
    """Its heading in the page's table, if it has a column there. It is then also in Markdown and on a terminal."""
    correction: str | None = None
    """Its key in a correction, if users may set it."""
    relations: tuple[Relation, ...] = ()
    """For a tuple of entities: the paper has one of these links to each of them."""
    kinds: tuple[Kind, ...] = ()
    """For a tuple of entities that the paper need not link to: their kinds."""
    is_quote: bool = False
    """It holds the paper's own words, LaTeX and line breaks included."""


@dataclass(frozen=True)
class ResultField:
    """A published field, with all of its names filled in."""

    name: str
    annotation: Any
    term: str
    column: str | None
    heading: str | None
    correction: str | None
    relations: tuple[Relation, ...]
    kinds: tuple[Kind, ...]
    """The kinds of entity that it may hold."""
    is_quote: bool

    @cached_property
    def holds_entities(self) -> bool:
        return bool(self.kinds)

    def value(self, result: BaseModel) -> Any:
        return getattr(result, self.name)

    def shown(self, result: BaseModel) -> Any:
        """Its value as people read it."""
        value = getattr(result, self.name)
        return plain(value) if self.is_quote and value else value

    def entities(self, result: BaseModel) -> tuple[Entity, ...]:
        return tuple(self.value(result)) if self.holds_entities else ()


@cache
def published_fields(model: type[BaseModel]) -> tuple[ResultField, ...]:
    """The fields that are marked `Published`, in the order of their declaration, and then the properties."""
    declared = [(name, info.annotation, info.metadata) for name, info in model.model_fields.items()]
    for owner in reversed(model.__mro__):
        for name, member in vars(owner).items():
            if isinstance(member, property) and (returned := get_args(member.fget.__annotations__.get("return"))):
                declared.append((name, returned[0], list(returned[1:])))
    return tuple(
        _field(name, annotation, mark)
        for name, annotation, marks in declared
        for mark in marks
        if isinstance(mark, Published)
    )


def _field(name: str, annotation: Any, mark: Published) -> ResultField:
    return ResultField(
        name=name,
        annotation=annotation,
        term=mark.term or to_camel(name),
        column=name if mark.column is True else mark.column or None,
        heading=mark.heading,
        correction=mark.correction,
        relations=mark.relations,
        kinds=mark.kinds or tuple(kind for relation in mark.relations for kind in RELATION_KINDS[relation]),
        is_quote=mark.is_quote,
    )
