"""Which of the page's names a rival's words hold, where it was found as words alone.

"a tuned cuBLAS kernel" is tied to no entity, and yet `kg claims --vs cublas` lists its figure. So does the page.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from kg.answers import rivals
from kg.vocabulary import Vocabulary

_WORD = re.compile(r"\w+")


def names_in(wordings: Iterable[str], labels: Mapping[str, str], vocabulary: Vocabulary) -> dict[str, list[str]]:
    """For each wording that holds any, the keys of those of `labels` that it holds."""
    with_word = defaultdict(set)
    for wording in wordings:
        for word in _WORD.findall(wording.lower()):
            with_word[word.removesuffix("s")].add(wording)
    found = defaultdict(list)
    for key, label in labels.items():
        spellings = rivals.spellings(label, key, vocabulary)
        # A pattern is made only for a name of which some wording has all the words.
        likely: set[str] = set()
        for words in filter(None, (_WORD.findall(spelling.lower()) for spelling in spellings)):
            likely |= set.intersection(*(with_word[word.removesuffix("s")] for word in words))
        for wording in likely and filter(rivals.pattern(spellings).search, likely):
            found[wording].append(key)
    return found
