"""Rebuilds the word lists and the weights in `data/models/`."""

import argparse
from pathlib import Path

from kg.extract.learned.network import WEIGHTS
from kg.extract.learned.trees import TREES
from training.corpus import examples, training_papers
from training.judges import read_paper, train_judges
from training.train import train
from training.whole_papers import for_the_network, is_for_trees, made_up_papers, real_papers
from training.word_lists import write_word_lists
from training.word_vectors import encoded_vectors


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/, eval/, papers/ and pdf/")
    parser.add_argument("--epochs", type=int, default=11)
    parser.add_argument("--only-trees", action="store_true", help="keep the network and the word lists")
    args = parser.parse_args()

    real, made_up = real_papers(args.shared), made_up_papers()
    if not args.only_trees:
        papers = training_papers(args.shared)
        labelled = examples(papers)
        write_word_lists(papers.values(), [example for example in labelled if not example.is_held_out], WEIGHTS.parent)
        bodies = for_the_network(real, made_up)
        train(labelled, papers.values(), WEIGHTS, epochs=args.epochs, from_bodies=bodies, pretrained=encoded_vectors)
    train_judges([read_paper(each) for each in (*real, *filter(is_for_trees, made_up))], TREES)
    for path in (WEIGHTS, TREES):
        print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
