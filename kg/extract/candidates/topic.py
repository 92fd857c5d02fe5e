"""Whether a text is about computing at all. Elsewhere, the field's words mean other things."""

import re
from itertools import islice

from kg.extract.document import Document

_COMPUTING = re.compile(
    r"[cgnt]pu|llm|cnn|dnn|comput|algorithm|software|hardware|processor|accelerat|neural|network|transformer|model"
    r"|train|inferen|memory|kernel|latenc|throughput|speed|fast|runtime|compil|parallel|code|data|weight|matri|tensor"
    r"|implement|method|system|solver|librar|perform|efficien|learning|simulat|benchmark|compress|evaluat|compar"
)


def is_about_computing(document: Document) -> bool:
    return document.shared(signs_of_computing) > 1


def signs_of_computing(document: Document) -> int:
    """Of its words, two are enough. A technique of one word ("pruning") is no sign, being the very thing in doubt."""
    hits = (hit for passage in document.passages for hit in passage.hits if hit.strength == "alias")
    terms = {hit.term.id for hit in hits if hit.term.kind != "technique" or hit.last - hit.first > 1}
    return len(terms) + len(list(islice(filter(_COMPUTING.match, document.words), 2)))
