"""The frozen value types that all stages share, and what follows from them."""

from kg.model.base import Frozen
from kg.model.blocks import Block, BlockKind, Cell, Reference
from kg.model.claims import CLAIM_FIELDS, Change, Claim, Direction, Outcome, Unit, overall_outcome
from kg.model.entities import (
    ALL_KINDS,
    CONCEPTS,
    HARDWARE,
    RELATION_KINDS,
    SOFTWARE,
    USES_HARDWARE,
    Entity,
    Kind,
    Relation,
    kind_of,
)
from kg.model.evidence import BY_MODEL, USER, Confidence, Finding, Link, PartQuote
from kg.model.fields import Published, ResultField, published_fields
from kg.model.findings import Findings
from kg.model.headlines import MOST_FROM_BODY, by_prominence
from kg.model.library import Citation, LibraryEntity, LibraryPaper, Outline, PaperOutline, Snapshot, UsedBy
from kg.model.papers import WITH_THE_BODY, Notice, Paper, Span, TextField
from kg.model.period import Period
from kg.model.replies import Reply
from kg.model.results import Bound, EntityChange, Measurement, Metric, Result, Scope, Whose
from kg.model.rivals import Rival, RivalKind
from kg.model.setup import describe_rival, describe_setup

__all__ = [
    "ALL_KINDS",
    "BY_MODEL",
    "CLAIM_FIELDS",
    "CONCEPTS",
    "HARDWARE",
    "MOST_FROM_BODY",
    "RELATION_KINDS",
    "SOFTWARE",
    "USER",
    "USES_HARDWARE",
    "WITH_THE_BODY",
    "Block",
    "BlockKind",
    "Bound",
    "Cell",
    "Change",
    "Citation",
    "Claim",
    "Confidence",
    "Direction",
    "Entity",
    "EntityChange",
    "Finding",
    "Findings",
    "Frozen",
    "Kind",
    "LibraryEntity",
    "LibraryPaper",
    "Link",
    "Measurement",
    "Metric",
    "Notice",
    "Outcome",
    "Outline",
    "Paper",
    "PaperOutline",
    "PartQuote",
    "Period",
    "Published",
    "Reference",
    "Relation",
    "Reply",
    "Result",
    "ResultField",
    "Rival",
    "RivalKind",
    "Scope",
    "Snapshot",
    "Span",
    "TextField",
    "Unit",
    "UsedBy",
    "Whose",
    "by_prominence",
    "describe_rival",
    "describe_setup",
    "kind_of",
    "overall_outcome",
    "published_fields",
]
