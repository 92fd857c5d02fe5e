"""What the learned extractors have in common: the network reads their papers first, several at a time."""

from collections.abc import Iterable, Sequence

from kg.extract.candidates.acronyms import definitions
from kg.extract.candidates.cards import card_mentions
from kg.extract.candidates.figures import figures
from kg.extract.candidates.names import names
from kg.extract.candidates.ratios import ratios
from kg.extract.document import Document
from kg.extract.learned.network import network, token_states
from kg.extract.rules.names import roles
from kg.extract.version import BuiltIn, our_version

# What the tokens' features come from. A step is faster if it is taken for all documents before the next.
_STEPS = (definitions, card_mentions, ratios, figures, names, roles)
# More would be no faster, and a book has thousands of excerpts.
_MOST_AT_ONCE = 100


class Learned(BuiltIn):
    @property
    def version(self) -> str:
        return our_version(learned=True)

    def prepare(self, documents: Sequence[Document]) -> None:
        read_together(documents)


def read_together(documents: Iterable[Document]) -> None:
    """Only for speed: a document that is read alone, when it is first asked about, gets the same states."""
    unread = [document for document in documents if document.passages and not document.has(token_states)]
    for start in range(0, len(unread), _MOST_AT_ONCE):
        batch = unread[start : start + _MOST_AT_ONCE]
        for step in _STEPS:
            for document in batch:
                document.shared(step)
        for document, states in zip(batch, network().read(batch), strict=True):
            document.share(token_states, states)
