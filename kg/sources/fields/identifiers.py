"""arXiv ids, DOIs and code links, as people write them."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

_ARXIV = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/\d\d(?:0[1-9]|1[0-2])\d{3})(?:v\d+)?(?!\d)"
_BARE_ARXIV = re.compile(_ARXIV, re.I)
_NAMED_ARXIV = re.compile(
    rf"(?:ar[x5]iv(?:\.org/(?:abs|pdf|html)/|\.org:|[\s:.]+(?:preprint\s+)?)|^abs/|huggingface\.co/papers/){_ARXIV}",
    re.I,
)
_VERSION = re.compile(r"v([1-9]\d{0,3})")
_DOWNLOAD = re.compile(rf"(?:arXiv[-_])?({_ARXIV})(?: ?\(\d+\))?(?:\.(?:tar|tgz|tex|gz))*", re.I)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")
_DOI_FIRST = re.compile(
    r"\s*(?:doi:?\s*|https?://(?:dx\.|www\.)?doi\.org/|https?://dl\.acm\.org/doi/(?:\w+/)?)?10\.", re.I
)
_REPOSITORY = re.compile(
    r"(?<![\w.])(?:https?://)?((?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|"
    r"anonymous\.4open\.science)/[\w.-]+/[\w./-]*\w)",
    re.I,
)
_OFFER = re.compile(r"\b(?:code\w*|source[ds]?|available|released?|implementation|repository|found at|project)\b", re.I)
_FIRST_FIVE_DIGIT_MONTH = "1501"


def arxiv_id(text: str) -> str | None:
    """The id that `text` is, or names as arXiv's: `2401.01234v2`, an arXiv URL or DOI, "arXiv preprint 2401.01234"."""
    found = _BARE_ARXIV.fullmatch(text.strip()) or _NAMED_ARXIV.search(text)
    if not found:
        return None
    if "/" in found[1]:
        return re.sub(r"\.\w\w/", "/", found[1]).lower()  # the subject class is no part of an old id
    month, number = found[1].split(".")
    return found[1] if month >= "0704" and len(number) == _digits(month) else None


def arxiv_download(file_name: str) -> str | None:
    """The id and version in the name that arXiv gives a paper's source: `arXiv-2401.01234v2.tar.gz`, `2401.01234`."""
    found = _DOWNLOAD.fullmatch(file_name)
    return found[1] if found and arxiv_id(found[1]) else None


def arxiv_version(id: str, places: Iterable[str]) -> int | None:
    """The version that the first of these places gives this id: the 2 of `arxiv.org/abs/2401.01234v2`."""
    number = id.rpartition("/")[2]
    versions = (found for place in places for found in _VERSION.finditer(place))
    return next((int(found[1]) for found in versions if found.string.endswith(number, 0, found.start())), None)


def arxiv_id_from_number(text: str) -> str | None:
    """Put back the zeros that a spreadsheet drops when it takes `0704.0010` for a number."""
    if not (found := re.fullmatch(r"(\d{3,4})[.,](\d{1,5})", text.strip())):
        return None
    month = found[1].zfill(4)
    return arxiv_id(f"{month}.{found[2].ljust(_digits(month), '0')}")


def arxiv_month(id: str) -> str:
    """When the first version was submitted, which an id spells out."""
    digits = id.rpartition("/")[2]
    return f"{19 if digits[0] == '9' else 20}{digits[:2]}-{digits[2:4]}"


def doi(text: str) -> str | None:
    """The first DOI in `text`, bare and in lower case."""
    if not (found := _DOI.search(unquote(text).replace("\\_", "_"))):
        return None
    bare = found[0].rstrip(".,;")
    for opening, closing in "()", "[]", "{}", "<>":
        if bare.endswith(closing) and bare.count(closing) > bare.count(opening):
            bare = bare[:-1]
    return bare.lower()


def doi_of_link(text: str) -> str | None:
    """The DOI that an id or URL is. One that merely turns up inside a publisher's URL has no clear end."""
    return doi(re.split(r"[?#]", text)[0]) if _DOI_FIRST.match(text) else None


def code_link(text: str) -> str | None:
    """The repository that a text offers as its own."""
    if "/" not in text:
        return None
    text = text.replace("\\_", "_")
    for found in _REPOSITORY.finditer(text):
        at_the_end = not text[found.end() :].strip(" \n./})")
        if at_the_end or _OFFER.search(text[max(0, found.start() - 100) : found.start()]):
            return f"https://{found[1]}"
    return None


def _digits(month: str) -> int:
    return 5 if month >= _FIRST_FIVE_DIGIT_MONTH else 4
