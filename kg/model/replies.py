"""What a language model answered."""

from kg.model.base import Frozen


class Reply(Frozen):
    """As it came. Findings are made from it anew whenever the paper, the code or the vocabulary changes."""

    key: str
    """A hash of the text, the prompt and the model."""
    model: str
    content: str
    cut_at: int | None = None
    """The limit of tokens, if the reply ran into it."""
