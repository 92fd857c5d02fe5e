"""What one source said about one paper, and the ids that it answers to."""

import hashlib
import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from kg.files import recovered
from kg.model import Paper
from kg.store.identity.wording import Wording, squash

_ARXIV_ID = re.compile(r"(?:arxiv:)?(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v(\d+))?", re.I)
_DOI = re.compile(r"(?:doi:)?(10\.\d{4,9}/\S+)", re.I)
_RESOLVER = re.compile(r"^https?://(?:www\.|dx\.)?(?:arxiv\.org/(?:abs|pdf)/|doi\.org/)", re.I)
# A URL, OpenAlex, Semantic Scholar, a UUID, Web of Science, Scopus, PubMed.
_GLOBAL_ID = re.compile(
    r"https?://\S+|W\d{7,}|[0-9a-f]{40}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|(WOS|PMID|CorpusId|urn):\S+|2-s2\.0-\d+",
    re.I,
)
# What the ACM's and IEEE's templates print until the publisher fills it in.
_TEMPLATE_DOI = re.compile(r"n{5}|x{5}|/1122445\.1122456$|^10\.475/123_4$|^10\.1109/access\.\d{4}\.doi$", re.I)
_PLACEHOLDER = re.compile(
    r"|na|nan|none|null|tb[acd]|todo|abstract|internationalaudience|nationalaudience|peerreviewed|comingsoon"
    r"|noabstract\w{0,40}|(abstract)?(is)?(not|un)(available|provided)|tobe(added|written|announced|determined)"
    r"|see(the)?(full)?(text|paper|pdf|article)|loremipsum\w*"
)
_SHORTEST_OWN_TITLE = 16
_OPENING = 60
"""Letters. Few enough to end before an abstract's first citation, and too many for two papers to share often."""
_SURROGATE = re.compile("[\ud800-\udfff]")


class Strength(IntEnum):
    """How surely a name means a record. A lookup takes the surest that it finds."""

    SHARED = 0
    """An arXiv id, DOI, global id, or hash of a text or title. Records that share one may be one paper."""
    LOCAL = 1
    """An id that may mean something else in another file."""
    FORMER = 2
    """A name of an earlier version of the record, kept so that corrections outlive an edit."""


def normal_name(name: str) -> str:
    """An id as it is looked up, however it was typed or pasted."""
    name = _RESOLVER.sub("", recovered(name).strip())
    known = _ARXIV_ID.fullmatch(name.removesuffix(".pdf")) or _DOI.fullmatch(name)
    return (known[1] if known else name).lower()


@dataclass(frozen=True)
class Record:
    paper: Paper
    stored_key: str | None = None
    stored_text_id: str | None = None
    """These two stand as they were saved, even where a later release or Unicode table would hash the text otherwise."""
    arrival: int = 0
    """Higher for a record that was saved later."""

    @classmethod
    def admit(cls, paper: Paper) -> "Record":
        """The record for a paper from any reader or program: blanks are None, and ids are in their normal form."""
        fields = {name: _storable(value) if value.strip() else None for name, value in paper if isinstance(value, str)}
        fields["source"] = paper.source and recovered(paper.source)
        for name, pattern in (("arxiv_id", _ARXIV_ID), ("doi", _DOI)):
            if found := pattern.fullmatch(_RESOLVER.sub("", (fields.get(name) or fields.get("id") or "").strip())):
                fields[name] = found[1].lower() if name == "doi" else found[1]
        if _TEMPLATE_DOI.search(fields.get("doi") or ""):
            fields["doi"] = None
        others = {"authors": tuple(map(_storable, paper.authors)), "arxiv_version": _arxiv_version(paper)}
        return cls(paper.model_copy(update=fields | others))

    @cached_property
    def title(self) -> Wording:
        return Wording(self.paper.title or "")

    @cached_property
    def abstract(self) -> Wording:
        """Empty if a placeholder such as "TBD" stands for it."""
        abstract = Wording(self.paper.abstract or "")
        return Wording("") if _PLACEHOLDER.fullmatch(abstract.squashed) else abstract

    @cached_property
    def body(self) -> Wording:
        return Wording(self.paper.body or "")

    @property
    def file(self) -> str | None:
        """The name of the file that was this paper and no other. A feed or standard input has no dot in its name."""
        paper, name = self.paper, self.paper.source or ""
        is_whole_text = name.lower().endswith((".txt", ".md"))  # Release 0.1.0 gave these neither blocks nor pages.
        return name if paper.body and "." in name and (paper.blocks or paper.page_starts or is_whole_text) else None

    @cached_property
    def version(self) -> int | None:
        return _arxiv_version(self.paper)

    @cached_property
    def text_hash(self) -> str:
        """Of its abstract, else of its title, year and first author. Texts that differ in punctuation share one."""
        paper = self.paper
        text = self.abstract.squashed
        if not text and paper.title:
            text = f"{self.title.squashed or paper.title}|{paper.year or ''}|{_first_author(paper)}"
        text = text or self.body.squashed or f"{paper.arxiv_id}|{paper.doi}|{paper.id}|{paper.abstract}"
        return f"text-{_digest(text)}"

    @cached_property
    def title_hash(self) -> str | None:
        """By which a full text finds its record when it has no id. A stock title such as "Editorial" gives none."""
        title = self.title.squashed
        return f"title-{_digest(title)}" if len(title) >= _SHORTEST_OWN_TITLE else None

    @cached_property
    def opening_hash(self) -> str | None:
        """By which a full text finds its abstract when that was pasted without a title."""
        opening = self.abstract.squashed[:_OPENING]
        is_needed = self.paper.body or not self.title
        return f"opening-{_digest(opening)}" if is_needed and len(opening) == _OPENING else None

    @property
    def text_id(self) -> str:
        return self.stored_text_id or self.text_hash

    @cached_property
    def fingerprint(self) -> str:
        """Of all that it says."""
        return _digest(self.paper.model_dump_json(exclude={"source", "arxiv_version"}, exclude_defaults=True))

    @cached_property
    def own_id(self) -> str | None:
        """The id that it came with, unless that only repeats its arXiv id or DOI."""
        paper = self.paper
        repeats = paper.id and normal_name(paper.id) in ((paper.arxiv_id or "").lower(), paper.doi)
        return None if repeats else paper.id

    @cached_property
    def global_id(self) -> str | None:
        return self.own_id if self.own_id and _GLOBAL_ID.fullmatch(self.own_id) else None

    @cached_property
    def public_ids(self) -> list[str]:
        """The ids that mean the same in any file, the best first."""
        return [normal_name(each) for each in (self.paper.arxiv_id, self.paper.doi, self.global_id) if each]

    @cached_property
    def local_name(self) -> str | None:
        """Its id, scoped by its file, when that id is all it has."""
        paper = self.paper
        return f"{paper.source or ''}#{paper.id}".lower() if paper.id and not self.public_ids else None

    @cached_property
    def ranked_id(self) -> tuple[int, str]:
        """The id that it offers its paper, after a rank that is lower for a better kind of id."""
        local = self.local_name and f"{self.paper.id}@{self.text_id[5:13]}"
        offers = (self.paper.arxiv_id, self.paper.doi, self.global_id, local, self.text_id)
        return next((rank, offer) for rank, offer in enumerate(offers) if offer)

    @property
    def unique_id(self) -> str:
        """What it offers when another paper has its id too: `10.1145/3600006@5d41402a`."""
        return f"{self.ranked_id[1]}@{self.fingerprint[:8]}"

    @cached_property
    def place(self) -> str:
        """A later record can replace this one only if it has the same place.

        A full text and its catalogue entry complete each other, and so do a pasted abstract and its titled twin.
        """
        place = self.public_ids[0] if self.public_ids else self.local_name
        if not place:
            place = f"{self.text_hash} titled" if self.title else self.text_hash
        return f"{place} full" if self.body else place

    @cached_property
    def key(self) -> str:
        return self.stored_key or f"{self.place}@{self.fingerprint}{f'v{self.version}' if self.version else ''}"

    @cached_property
    def shared_names(self) -> list[str]:
        names = [*self.public_ids, self.text_hash, self.text_id, self.title_hash, self.opening_hash]
        return list(dict.fromkeys(filter(None, names)))

    @property
    def names(self) -> dict[str, Strength]:
        local = filter(None, (self.own_id, self.local_name, self.ranked_id[1], self.unique_id))
        names = dict.fromkeys(map(normal_name, local), Strength.LOCAL)
        return names | dict.fromkeys(self.shared_names, Strength.SHARED)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _storable(text: str) -> str:
    """The text with undecodable bytes replaced one for one, so that offsets hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _arxiv_version(paper: Paper) -> int | None:
    """As its reader gave it, else as its id or link has it."""
    if paper.arxiv_version:
        return paper.arxiv_version
    for written in filter(None, (paper.arxiv_id, paper.id, paper.url)):
        found = _ARXIV_ID.fullmatch(_RESOLVER.sub("", written.strip()).removesuffix(".pdf"))
        if found and found[2] and found[1].lower() == normal_name(paper.arxiv_id or paper.id or ""):
            return int(found[2]) or None
    return None


def _first_author(paper: Paper) -> str:
    """The same for "Author, Ada" and "Ada Author"."""
    return "".join(sorted(map(squash, re.split(r"[\s,]+", paper.authors[0])))) if paper.authors else ""
