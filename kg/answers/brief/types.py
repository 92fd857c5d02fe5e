"""What `kg brief` answers."""

from pydantic import Field

from kg.answers.base import Answer
from kg.answers.rows import ClaimRow, PaperRow, Ranked
from kg.answers.statements import Statement
from kg.model import Frozen


class Run(PaperRow):
    """What one paper ran."""

    subject: Statement
    """Its link to what the brief is on."""
    cards: list[Statement]
    software: list[Statement]
    workloads: list[Statement]


class Counted(Frozen):
    """Something that the brief's papers have, with the evidence of one of them."""

    name: str
    papers: int
    example: Statement


class Reference(PaperRow):
    number: int
    name: str
    """Its system, else its first author, else the start of its title."""
    authors: list[str]
    url: str | None
    source: str | None


class BriefAnswer(Answer):
    """Every row's `paper` is among the `references`."""

    papers: int = 0
    """How many papers it rests on."""
    years: str | None = None

    runs: list[Run] = Field([], title="Who ran what")
    cards: list[Ranked] = Field([], title="Commonest cards")
    figures: list[ClaimRow] = Field(
        [],
        title="Strongest figures",
        description="The largest for each rival and card. Set-ups differ, so they are in order of rival, not ranked.",
    )
    losses: list[ClaimRow] = Field([], title="Losses of the papers' own work")
    features: list[Counted] = Field([], title="Features and number formats used")
    bottlenecks: list[Counted] = Field([], title="Bottlenecks")
    references: list[Reference] = Field([], title="References")
