"""Finding the figure, relative or absolute, that a correction means."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import get_args

from kg.extract import Document
from kg.model import USER, Bound, Claim, Direction, Measurement, Metric, Paper, Result, Span
from kg.model.choices import choice
from kg.store.corrections.kinds import CorrectionError, FixClaim, RejectClaim, absolute_unit, parse_figure
from kg.store.corrections.quotes import find_figure, find_quote, overlaps, sentence_around
from kg.text import plain

_READINGS = {"metric": Metric, "bound": Bound, "direction": Direction}
_UNWRITTEN = {"bound": "plain", "direction": "better"}
"""How a claim reads where its correction does not say."""
_MOST_LISTED = 15
_BOUND = re.compile(r"\b(up to|at least|average)(?: of| an?| by)?$", re.I)


def matching(paper: Paper, results: Sequence[Result], correction: FixClaim | RejectClaim) -> Result | None:
    """A body repeats its abstract's figures. What fits the abstract means that, even if it is not extracted there."""
    if place := _added_in_body(paper, correction):
        results = [each for each in results if overlaps(place, each.span.field, each.span.start, each.span.end)]
    result = _extracted(paper, results, correction)
    if result and result.span.field == "body":
        figure = find_figure(paper, *parse_figure(correction.figure)) + find_quote(paper, plain(result.span.text))
        if _is_in_abstract(figure) and _is_in_abstract(_places(paper, correction)):
            return None
    return result


def _added_in_body(paper: Paper, correction: FixClaim | RejectClaim) -> Span | None:
    """A missed figure that was added without a quote stays the first with its number, whichever others are found."""
    given = correction.model_dump(include={"metric", "was", "quote"}, exclude_none=True)
    if set(given) != {"metric"}:
        return None
    places = _places(paper, correction)
    return places[0] if places and not _is_in_abstract(places) else None


def _is_in_abstract(places: list[Span]) -> bool:
    return any(place.field != "body" for place in places)


def _extracted(paper: Paper, results: Sequence[Result], correction: FixClaim | RejectClaim) -> Result | None:
    found = saying(results, correction.figure)
    if correction.quote:
        places = quoted(paper, correction.quote)
        inside = [c for c in found if any(overlaps(p, c.span.field, c.span.start, c.span.end) for p in places)]
        found = inside or [c for c in found if any(overlaps(p, c.span.field, *c.sentence) for p in places)]
    found = [each for each in found if each.span.field != "body"] or found
    if len(found) > 1:
        sentences = dict.fromkeys(plain(claim.sentence_text(paper)) for claim in found)
        raise CorrectionError(
            "\n  ".join([f"{len(found)} claims say {correction.figure}. Add a quote of words around one:", *sentences])
        )
    return found[0] if found else None


def saying(results: Sequence[Result], figure: str) -> list[Result]:
    """An absolute figure is typed as we print it or as the paper does. A bare number is a claim's, if it can be."""
    _, value, unit = parse_figure(figure)
    if typed_unit := absolute_unit(figure):
        return [
            each
            for each in results
            if isinstance(each, Measurement)
            and ((each.value, each.unit.lower()) == (value, typed_unit.lower()) or _is_written(each, figure))
        ]
    found = [each for each in results if each.value == value and unit in (None, each.unit)]
    return [each for each in found if isinstance(each, Claim)] or found


def _is_written(result: Result, figure: str) -> bool:
    return plain(result.span.text).lower().split() == figure.lower().split()


def as_typed(result: Result) -> str:
    """Such as "1.2-1.8x" or "40 ms"."""
    number = "-".join(f"{end:.15g}" for end in (result.low, result.value) if end is not None)
    return f"{number}{result.unit}" if isinstance(result, Claim) else f"{number} {result.unit}"


def quoted(paper: Paper, quote: str) -> list[Span]:
    if places := find_quote(paper, quote):
        return places
    raise CorrectionError(f"The paper does not have the words {quote!r}.")


def missing(results: Sequence[Result], figure: str) -> str:
    return f"No claim of the paper says {figure} there. Its claims: {first_few(map(as_typed, results)) or 'none'}."


def first_few(items: Iterable[str]) -> str:
    """A whole paper has too many links and figures to list in a message."""
    distinct = list(dict.fromkeys(items))
    more = len(distinct) - _MOST_LISTED
    return ", ".join(distinct[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def telling_quote(paper: Paper, claim: Result) -> str | None:
    """The fewest words that tell a figure from the other places with its number. None if there are no others."""
    span, (start, end) = claim.span, claim.sentence

    def elsewhere(places: list[Span]) -> bool:
        rivals = (place for place in places if span.field in (place.field, "body"))
        return any(not overlaps(place, span.field, span.start, span.end) for place in rivals)

    is_in_words = not any(map(str.isdigit, span.text))  # It has no number to be found by.
    if is_in_words and not elsewhere(find_quote(paper, plain(span.text))):
        return plain(span.text)
    if not is_in_words and not elsewhere(
        find_figure(paper, None, claim.value, claim.unit if isinstance(claim, Claim) else None)
    ):
        return None if isinstance(claim, Claim) or _is_written(claim, as_typed(claim)) else plain(span.text)
    text = paper.text(span.field)
    before, after = text[start : span.end].split(), text[span.start : end].split()
    quotes = (plain(" ".join(words)) for size in (2, 4, 8) for words in (before[-size:], after[:size]))
    # A body may repeat a whole sentence, which only the words before or after it tell apart.
    before_it, after_it = text[: span.end].split(), text[span.start :].split()
    wider = (plain(" ".join(words)) for size in (16, 32, 64) for words in (before_it[-size:], after_it[:size]))
    telling = (
        quote for quote in chain(quotes, wider) if (places := find_quote(paper, quote)) and not elsewhere(places)
    )
    return next(telling, plain(text[start:end]))


def pinned(paper: Paper, results: Sequence[Result], correction: FixClaim | RejectClaim) -> FixClaim | RejectClaim:
    """The correction with all that it needs to hold when later extractors find more figures, or fewer."""
    if not (result := _extracted(paper, results, correction)):
        return correction
    is_telling = correction.quote and matching(paper, results, correction)
    changes = {"quote": correction.quote if is_telling else telling_quote(paper, result)}
    if isinstance(correction, FixClaim) or isinstance(result, Measurement):
        changes["figure"] = as_typed(result)
    if isinstance(correction, FixClaim):
        unusual = [word for name, usual in _UNWRITTEN.items() if (word := getattr(result, name, usual)) != usual]
        share = ["share"] if isinstance(result, Claim) and result.share else []
        changes["was"] = " ".join([result.metric, *unusual, *share])
    return correction.model_copy(update=changes)


def overlooked(document: Document, results: Sequence[Result], correction: FixClaim) -> Result:
    """A result for a figure that stands in the text, but that the extractors did not take for one."""
    paper = document.paper
    low, value, relative_unit = parse_figure(correction.figure)
    unit = relative_unit or absolute_unit(correction.figure)
    if not (places := _places(paper, correction)):
        raise CorrectionError(missing(results, correction.figure))
    was = (correction.was or "").split()
    reading = _UNWRITTEN | {name: word for name, words in _READINGS.items() for word in was if word in get_args(words)}
    reading |= correction.model_dump(include={"metric"}, exclude_none=True)
    if not (unit and "metric" in reading):
        advice = "To add it, give its metric, and end it in x or %, or in its unit."
        raise CorrectionError(f"{missing(results, correction.figure)} {advice}")
    span = places[0]
    sentence = sentence_around(document, span)
    bound = _BOUND.search(plain(paper.text(span.field)[sentence[0] : span.start]))
    if bound and reading["bound"] == "plain":
        reading["bound"] = choice(bound[1], get_args(Bound)) or "plain"
    found = {"span": span, "sentence": sentence, "extractor": USER, "value": value, "low": low, "unit": unit}
    if relative_unit:
        return Claim.model_validate({**found, **reading, "share": "share" in was})
    return Measurement.model_validate({**found, "metric": reading["metric"], "bound": reading["bound"]})


def _places(paper: Paper, correction: FixClaim | RejectClaim) -> list[Span]:
    """Where the figure stands. A number without the unit that was typed counts only inside the quote."""
    places = find_figure(paper, *parse_figure(correction.figure))
    if absolute_unit(correction.figure):
        places = find_quote(paper, correction.figure) or (places if correction.quote else [])
    if not correction.quote:
        return places
    around = quoted(paper, correction.quote)
    if not any(map(str.isdigit, correction.quote)):  # A figure in words, such as "doubles".
        return around
    return [place for place in places if any(overlaps(place, q.field, q.start, q.end) for q in around)]
