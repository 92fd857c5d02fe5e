"""Every number that may be a result, relative or absolute."""

from kg.extract.candidates.amounts import amounts
from kg.extract.candidates.numbers import Figure, passages_with_numbers
from kg.extract.candidates.ratios import ratios
from kg.extract.document import Document, Passage


def figures(document: Document) -> dict[Passage, list[Figure]]:
    """The figures of each passage that has any, in reading order. "A speedup of 3 ms" is a time and no factor."""
    found = {}
    for passage in document.shared(passages_with_numbers):
        relative, absolute = document.shared(ratios).get(passage, []), amounts(passage)
        signed = [ratio for ratio in relative if ratio.form == "signed"]
        absolute = [amount for amount in absolute if not any(map(amount.overlaps, signed))]
        relative = [ratio for ratio in relative if not any(map(ratio.overlaps, absolute))]
        if relative or absolute:
            found[passage] = sorted(relative + absolute, key=lambda figure: figure.first)
    return found
