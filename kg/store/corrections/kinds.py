"""The kinds of correction. Each names papers by id, things by name and places by quote, to outlive re-extraction."""

import re
from types import NoneType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import AfterValidator, BeforeValidator, PositiveInt, ValidationError, create_model, model_validator

from kg.errors import InputError
from kg.files import recovered
from kg.model import CLAIM_FIELDS, USES_HARDWARE, Frozen, Relation, ResultField, Unit
from kg.model.choices import NONE, choice

_NUMBER = r"\d[\d,]*\.?\d*"
_FIGURE = re.compile(rf"[^\d.]*(?:({_NUMBER})\D+?)??({_NUMBER})\D*")
_UNITS: dict[Unit, str] = {"%": "%|percent", "x": r"×|times|fold|(?<![a-z])x(?![a-z])"}


class CorrectionError(InputError):
    """A correction that is malformed, or that does not fit the library."""


def parse_figure(figure: str) -> tuple[float | None, float, Unit | None]:
    """The low end, value and unit of "3.2x", "up to 30%", "1.2-1.8 times" or a bare "3.2"."""
    found = _FIGURE.fullmatch(figure.strip())
    if not found:
        raise ValueError(f"{figure!r} is no figure; write it like 3.2x, 30%, 1.2-1.8x or '40 ms'")
    low, value = (float(number.replace(",", "")) if number else None for number in found.group(1, 2))
    return low, value or 0, next((unit for unit, sign in _UNITS.items() if re.search(sign, figure, re.I)), None)


def absolute_unit(figure: str) -> str:
    """The "TFLOP/s" of "740 TFLOP/s". A relative figure and a bare number have none."""
    found = _FIGURE.fullmatch(figure.strip())
    return figure.strip()[found.end(2) :].strip() if found and not parse_figure(figure)[2] else ""


def _figure(text: str) -> str:
    parse_figure(text)
    return text


def _words(text: object) -> object:
    if not isinstance(text, str):
        return text
    if not any(map(str.isalnum, text)):
        raise ValueError("it needs a letter or digit")
    return " ".join(recovered(text).split())


def _one_of(*choices: str) -> BeforeValidator:
    return BeforeValidator(lambda typed: choice(str(typed), choices) or typed)


Words = Annotated[str, BeforeValidator(_words)]
Figure = Annotated[Words, AfterValidator(_figure)]
TypedRelation = Annotated[Relation, _one_of(*get_args(Relation))]
Side = tuple[Annotated[Words, _one_of(NONE)], ...]


class Correction(Frozen):
    verb: ClassVar[str]
    positional: ClassVar[tuple[str, ...]]
    """The fields that its line gives in order. The others are written `name=value`."""

    @classmethod
    def of(cls, **fields: object) -> Self:
        """The correction with these fields, or an error in the words of the file and the command."""
        try:
            return cls.model_validate({name: value for name, value in fields.items() if value is not None})
        except ValidationError as error:
            faults = {str(fault["loc"][0]) if fault["loc"] else "": fault["msg"] for fault in error.errors()}
            said = (f"{name}: {message}".replace("Value error, ", "").lstrip(": ") for name, message in faults.items())
            raise CorrectionError("; ".join(said).replace("Input should be", "choose") + ".") from None


class PaperCorrection(Correction):
    paper: Words
    quote: Words | None = None


class RejectLink(PaperCorrection):
    verb, positional = "reject", ("paper", "thing")
    thing: Words
    relation: TypedRelation | None = None


class AddLink(PaperCorrection):
    verb, positional = "link", ("paper", "relation", "thing")
    relation: TypedRelation
    thing: Words
    gpus: Annotated[Literal["none"] | PositiveInt, _one_of(NONE)] | None = None
    version: Annotated[Words, _one_of(NONE)] | None = None

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.gpus and self.relation not in USES_HARDWARE:
            raise ValueError("Only hardware in use has a number of GPUs")
        if self.version and self.relation != "usesFramework":
            raise ValueError("Only usesFramework has a version")
        return self


class RejectClaim(PaperCorrection):
    verb, positional = "reject-claim", ("paper", "figure")
    figure: Figure


CORRECTABLE: dict[str, ResultField] = {
    field.correction: field
    for field in sorted(CLAIM_FIELDS, key=lambda field: (not field.holds_entities, field.relations))
    if field.correction
}
"""The fields of a figure that a correction can set, by their keys."""


def _as_typed(field: ResultField) -> object:
    """The type of what a user writes for a field. `none` clears one that may be empty."""
    if field.holds_entities:
        return Side
    may_be_empty = NoneType in get_args(field.annotation)
    given = get_args(field.annotation)[0] if may_be_empty else field.annotation
    given = Words if given is str else given
    clearing = (NONE,) if may_be_empty else ()
    if get_origin(given) is Literal:
        choices = (*get_args(given), *clearing)
        return Annotated[Literal[choices], _one_of(*choices)]
    return Annotated[Literal["none"] | given, _one_of(NONE)] if may_be_empty else given


if TYPE_CHECKING:
    _ClaimChanges = PaperCorrection
else:
    _ClaimChanges = create_model(
        "ClaimChanges",
        __base__=PaperCorrection,
        **{key: (_as_typed(field) | None, None) for key, field in CORRECTABLE.items()},
    )


class FixClaim(_ClaimChanges):
    """Sets what it names of `CORRECTABLE`, and leaves the rest of the claim to the extractors."""

    verb, positional = "claim", ("paper", "figure")
    figure: Figure
    was: Words | None = None
    """How the claim read, such as "speed up_to worse". It brings the claim back if the extractors stop finding it."""

    def changes(self) -> dict[ResultField, Any]:
        given = {field: getattr(self, key) for key, field in CORRECTABLE.items()}
        return {field: value for field, value in given.items() if value is not None}

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.changes():
            *keys, last = CORRECTABLE
            raise ValueError(f"Say what to change: {', '.join(keys)} or {last}")
        return self


class MergeNames(Correction):
    verb, positional = "merge-names", ("name", "into")
    name: Words
    into: Words


class PaperPair(Correction):
    positional = ("paper", "other")
    paper: Words
    other: Words


class MergePapers(PaperPair):
    verb = "merge-papers"


class DistinctPapers(PaperPair):
    """They stay two, and `kg review` stops offering them."""

    verb = "distinct-papers"


class DistinctNames(Correction):
    """`kg review` stops offering them as one."""

    verb, positional = "distinct-names", ("name", "other")
    name: Words
    other: Words


KINDS: dict[str, type[Correction]] = {
    kind.verb: kind
    for kind in (RejectLink, AddLink, FixClaim, RejectClaim, MergeNames, MergePapers, DistinctNames, DistinctPapers)
}
