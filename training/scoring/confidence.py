"""Whether each name, technique and figure of an abstract is right, beside the confidence that it was given."""

from collections.abc import Iterator

from training.scoring.links import NAMES, names, techniques
from training.scoring.rows import figure
from training.scoring.tally import Json


def verdicts(label: Json, record: Json) -> Iterator[tuple[float, bool]]:
    for kind in NAMES:
        if kind in label:
            labelled = {spelling for thing in names(label[kind]) for spelling in thing}
            yield from ((found["confidence"], bool(names([found])[0] & labelled)) for found in record[kind])
    if "techniques" in label:
        labelled = set(techniques(label["techniques"]))
        with_core = (found for found in record["techniques"] if found["core"])
        yield from ((found["confidence"], bool(labelled.intersection(found["core"]))) for found in with_core)
    if "results" in label:
        figures = [figure(result) for result in label["results"]]
        yield from ((each["confidence"], figure(each) in figures) for each in record["claims"] + record["measurements"])
