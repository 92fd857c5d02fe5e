"""Adds more PDFs than there are: each file is read again for each copy, and made a paper of its own as in copies.py.

Run as: python benchmarks/full_texts.py LIBRARY COPIES FILE.pdf...
"""

import sys
from collections.abc import Iterator, Sequence

import copies

import kg


def papers(count: int, files: Sequence[str]) -> Iterator[kg.Paper]:
    for copy in range(1, count + 1):
        for at, file in enumerate(files):
            [paper] = kg.read(file)
            fields = copies.varied({"title": paper.title or "", "abstract": paper.abstract or ""}, copy, at)
            own_ids = {"arxiv_id": fields["id"], "doi": None, "source": f"{fields['id']}.pdf"}
            yield paper.model_copy(update=fields | own_ids)


def main(path: str, count: str, *files: str) -> None:
    library = kg.Library(path)
    library.add(papers(int(count), files), jobs=1)
    if len(library.listing()) != int(count) * len(files):
        sys.exit("Some copies were joined.")


if __name__ == "__main__":
    main(*sys.argv[1:])
