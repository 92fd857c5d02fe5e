"""What `kg compare` answers."""

from pydantic import Field

from kg.answers.base import Answer
from kg.answers.rows import ClaimRow, ResultRow
from kg.answers.statements import Statement
from kg.model import Frozen, Metric, Relation

ASPECTS: dict[Relation, str] = {
    "usesHardware": "cards",
    "usesArchitecture": "cards",
    "usesFramework": "software",
    "comparesWith": "baselines",
    "evaluatedOn": "workloads",
    "usesTechnique": "techniques",
    "usesFeature": "features",
    "usesNumberFormat": "formats",
    "limitedBy": "bottlenecks",
}
"""The relations that are compared, in order, each with the name of its row."""


class Side(Frozen):
    """One of the papers or systems that are compared."""

    name: str
    paper: str | None
    """The id of its paper. None for a system that no paper of the library introduces."""
    title: str | None
    date: str | None
    url: str | None
    file: str | None
    """Of its full text."""
    statements: list[Statement]
    """Its cards, software, baselines, workloads and so on. Without a paper: what other papers ran it on and for."""
    figures: list[ClaimRow | ResultRow]
    """Its headline figures. Without a paper: other papers' figures against it."""
    all_figures: int
    """How many figures there are, listed or not."""


class InCommon(Frozen):
    """What several sides have. It may be broader than what each names: Ampere for an A100 and an A10G."""

    relation: Relation
    name: str
    sides: dict[str, list[str]]
    """By the name of each side that has it, the `name` of its statements."""


class HeadToHead(Frozen):
    """A figure of one side against another."""

    side: str
    against: str
    figure: ClaimRow


class SameRival(Frozen):
    """A rival against which several sides have a figure of one metric. These are never ranked."""

    rival: str
    metric: Metric
    figures: dict[str, ClaimRow]
    """By side. Of a side's figures, it is the one whose set-up is most like the others'."""
    differences: list[str]
    """Why they cannot be weighed against each other: "different cards", "workload not found"."""


class CompareAnswer(Answer):
    """Sides are in the order in which they were named, and figures in the order of their papers."""

    sides: list[Side] = Field(title="Side by side")
    in_common: list[InCommon] = Field(title="In common")
    head_to_head: list[HeadToHead] = Field(title="Head to head")
    same_rival: list[SameRival] = Field(title="Against the same rival")
