"""The words that people type for a relation, metric, bound, scope or direction."""

import re
from collections.abc import Iterable

NONE = "none"
"""In place of any part of a figure: leave it empty."""

_ALSO = {
    "usesHardware": "hardware card gpu usesCard usesGpu on runsOn ranOn",
    "mentionsHardware": "mentions mention mentioned",
    "usesArchitecture": "architecture",
    "usesTechnique": "technique",
    "usesFramework": "framework library software usesLibrary builtOn buildsOn",
    "comparesWith": "baseline vs against compares comparedWith comparesTo",
    "introduces": "system",
    "evaluatedOn": "workload dataset benchmark",
    "limitedBy": "bottleneck",
    "usesFeature": "feature",
    "usesNumberFormat": "format numberFormat usesFormat",
    "speed": "speedup throughput latency time runtime performance",
    "energy": "power",
    "up_to": "max peak",
    "average": "onAverage avg mean geomean",
    "end-to-end": "e2e",
    "better": "win",
    "worse": "loss",
    "win": "wins better",
    "loss": "losses worse",
    NONE: "notFound notStated unstated",
    "not-found": "notStated",
    "own": "ours",
    "other": "others",
}


def choice(typed: str, choices: Iterable[str]) -> str | None:
    """The one of `choices` that a typed word means, whatever its case and punctuation."""
    spelled = ((word, each) for each in choices for word in (each, *_ALSO.get(each, "").split()))
    return next((each for word, each in spelled if _key(word) == _key(typed)), None)


def _key(word: str) -> str:
    return re.sub(r"^kg:|[\s_-]", "", word.lower())
