"""What is sent of a whole paper."""

from kg.extract import Document
from kg.extract.llm.passages import request_texts
from kg.vocabulary import load_vocabulary
from tests.llm.chat_server import PAPER


def sent(*paragraphs):
    paper = PAPER.model_copy(update={"body": "\n\n".join(paragraphs)})
    return request_texts(Document(paper, load_vocabulary()))[1:]


def test_long_paragraphs_at_the_start_do_not_crowd_out_the_results():
    early = [f"Step {number} takes 3 ms. {'It is a long story. ' * 80}" for number in range(12)]
    results = [f"In case {number}, Weft is 2x faster. {'It was a long run. ' * 85}" for number in range(3)]
    texts = sent("1 Introduction", *early, "4 Evaluation", *results)
    assert len(texts) == 6
    assert all(f"In case {number}" in text for number, text in enumerate(texts[-3:]))


def test_a_list_goes_with_the_sentence_that_opens_it():
    [text] = sent("4 Evaluation", "We compare Weft to two baselines:", "• Loom is old.", "• Spindle is new.", "Done.")
    assert text.endswith("baselines:\n\n• Loom is old.\n\n• Spindle is new.")


def test_a_body_of_one_paragraph_is_still_sent():
    assert len(sent("4 Evaluation", "Weft is 2x faster on an A100. " * 1000)) == 6
