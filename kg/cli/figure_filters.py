"""The options of `kg claims` that other commands share."""

from typing import Annotated

import typer

Vs = Annotated[
    list[str] | None, typer.Option("--vs", metavar="NAME", help="Against this baseline, card or format, or cpu or gpu.")
]
On = Annotated[
    list[str] | None, typer.Option("--on", metavar="NAME", help="On this card, architecture, vendor or segment.")
]
Using = Annotated[
    list[str] | None,
    typer.Option("--using", metavar="NAME", help="In papers with this technique, format, feature or software."),
]
Workload = Annotated[
    list[str] | None, typer.Option("--workload", metavar="NAME", help="For this model, data set or benchmark.")
]
Gpus = Annotated[str | None, typer.Option("--gpus", metavar="N", help="On this many GPUs: 8, 8+ or 2-8.")]
Metric = Annotated[str | None, typer.Option("--metric", metavar="M", help="speed, memory, energy, cost or other.")]
Scope = Annotated[str | None, typer.Option("--scope", metavar="S", help="end-to-end, kernel or not-found.")]
Outcome = Annotated[str | None, typer.Option("--outcome", metavar="O", help="win, loss, mixed or neutral.")]
Since = Annotated[
    str | None, typer.Option("--since", metavar="DATE", help="In papers from 2026, 2026-03 or 2026-03-14 on.")
]
Until = Annotated[str | None, typer.Option("--until", metavar="DATE", help="In papers up to the end of this.")]
Absolute = Annotated[bool, typer.Option("--absolute", help="Also absolute figures, such as 40 ms or 11 GB.")]
All = Annotated[bool, typer.Option("--all", help="Every figure of a full text, not only its headline ones.")]
