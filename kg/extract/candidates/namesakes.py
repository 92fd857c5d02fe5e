"""Tells cards of one number apart by the words around it.

The vocabulary reads "A16" as NVIDIA's card and "RTX 5000" as the Turing desktop card. In "Apple's A16", "RTX 5000
Blackwell" and "a laptop with an RTX 5000" they are other cards, and in "Cortex-M4" the "M4" is none.
"""

import re

from kg.extract.candidates.words import common_words
from kg.extract.document import Mention
from kg.vocabulary import Term
from kg.vocabulary.card_names import card_name

_VENDOR_OF_BRAND = {
    "apple": "Apple",
    "nvidia": "NVIDIA",
    "tesla": "NVIDIA",
    "quadro": "NVIDIA",
    "jetson": "NVIDIA",
    "amd": "AMD",
    "radeon": "AMD",
    "firepro": "AMD",
    "intel": "Intel",
    "arc": "Intel",
    "arc pro": "Intel",
    "blackhole": "Tenstorrent",
    "kunlun": "Baidu",
    "kunlunxin": "Baidu",
}
_BRAND_BEFORE = re.compile(rf"\b({'|'.join(_VENDOR_OF_BRAND)}) (?:' s )?(?:(?:new|latest|silicon) )?$")
_OTHER_DEVICE_BEFORE = re.compile(r"\b(?:cortex|galaxy|samsung|oppo|huawei|allwinner|arria|intel core) (?:- )?$")
_CLOUD_MACHINES = frozenset(["A2", "A3", "A4", "P4", "P6", "M1", "M2", "M3", "M4", "M5", "T2", "T3", "H3"])
_MACHINE_AFTER = re.compile(r"(?:- )?(?:\w+ )?(?:instances?|vms?|machine (?:types?|series|family)|highgpu|ultragpu)\b")
_NO_PERSON = frozenset([*_VENDOR_OF_BRAND, "geforce", "instinct", "grace", "vera", "ada"])
_APPLE_WORDS = frozenset(["apple", "iphone", "iphones", "ipad", "ipads", "ios"])
_APPLE_DEVICE_BEFORE = re.compile(r"\b(?:iphone|ipad) (?:\d+ )?(?:(?:pro|plus|max) )*(?:' s|\(|with(?: an| the)?) $")

_HAS_NAMESAKES = re.compile(r"(?:RTX|GTX|RX|Arc|HD) (?:PRO |Pro )?[AB]?\d|[KMPT]\d{3,4}$")
_GENERATION = r"(?:turing|ampere|ada(?: lovelace)?|blackwell)"
_GENERATION_BEFORE = re.compile(
    rf"(?<![/,] )\b({_GENERATION}) (?:(?:- )?(?:based|generation|class|architecture) )?(?:(?:nvidia|quadro) )*$"
)
_LAPTOP = r"(?:laptops?|notebooks?|max (?:- )?q|maxq|mobile(?! (?:devices?|phones?|robots?|cpus?|socs?|apps?)\b))"
_QUALIFIER = (
    rf"(?:{_LAPTOP}|{_GENERATION}(?: generation)?(?! (?:- )?(?:rtx|\d{{4}}))) (?:(?:architecture|version|variant) )?"
)
_QUALIFIERS_AFTER = re.compile(
    rf"(?:(?:\d+ ?gb |gpu (?=\( ))?"
    rf"(?:\( (?:{_QUALIFIER})+(?:gpu )?\) |(?:\( |- |with (?=max )|with the (?=\w+ architecture))?{_QUALIFIER}))*"
)
_IN_LAPTOP_AFTER = re.compile(
    r"(?:gpu )?(?:(?:- (?:equipped|based|powered) |(?:in|inside|of) (?:an?|the|our) )(?:gaming |consumer )?|gaming )"
    r"laptops?\b"
)
_LAPTOPS_AFTER_LIST = re.compile(r"(?:(?:(?:,|/|and|or) )+\d{4}(?: ?ti)? )+(?:laptop|mobile) gpus\b")
_LAPTOP_BEFORE_LIST = re.compile(r"\blaptop (?:nvidia |geforce )*[rg]tx (?:\d{4}(?: ?ti)? (?:(?:,|/|and|or) )+)+$")
_CARD_OPENING = r"(?:(?:an?|one|single|the|nvidia|amd|intel|geforce|radeon|quadro|\d+ ?gb) )*$"
_HOLDS = r"(?:\(|:|with|equipped with|featuring|powered by|that has|which has)"
_SAME_MACHINE = r"(?:(?!(?:server|desktop|workstation|cluster|machine|node|pc|on|than|versus|vs|\))s? )\S+ )"
_LAPTOP_BEFORE = re.compile(
    r"\b(?:(?:laptop|notebook|mobile) (?:- (?:grade|class) |' s |(?:version|variant) of (?:the )?|gpus? (?:[(:] )?)?"
    r"(?:(?:nvidia|amd|intel|geforce|radeon|quadro|\d+ ?gb) )*$"
    rf"|(?:laptops?(?: computer| pc)?|mobile workstation) {_HOLDS} "
    # The laptop's other parts may come first: "a laptop with a Core i7 CPU, 16 GB of RAM and an RTX 3060".
    rf"(?:{_SAME_MACHINE}*(?:cpu|processor|ram|memory|i[579]|ryzen) {_SAME_MACHINE}{{0,5}})?{_CARD_OPENING}"
    r"|laptop gpus \( [^()]* (?:,|and) $)"
)


def is_other_device(code: Mention) -> bool:
    """A "Galaxy A10" is a phone, a "Cortex-M4" a microcontroller, "A.2" an appendix and an "A2 instance" rented."""
    is_rented = code.text in _CLOUD_MACHINES and _MACHINE_AFTER.match(code.after(4)) and code.before(1) != "nvidia "
    return bool(is_rented or re.fullmatch(r"[A-Z]\.\d+", code.text) or _OTHER_DEVICE_BEFORE.search(code.before(3)))


def is_a_person(word: Mention) -> bool:
    """Architectures are named after people: "Rubin et al.", "Kim and Rubin", "Ann Rubin"."""
    passage = word.passage
    at = word.first - (2 if word.before(1) in ("and ", "& ") else 1)
    other = passage.tokens[at] if at >= 0 else ""
    is_known = other.lower() in _NO_PERSON or any(hit.first <= at < hit.last for hit in passage.hits)
    is_name = other.istitle() and other.isalpha() and not is_known and other.lower() not in common_words()
    is_beside_a_device = not {"gpu", "gpus", "architecture", "architectures"}.isdisjoint(passage.lower[word.last :][:2])
    return word.after(2) == "et al " or (is_name and not is_beside_a_device)


def other_vendors_name(code: Mention, term: Term) -> str | None:
    """The name of what a short code such as "A16" stands for here, if that is not the term's vendor's card."""
    if brand := _BRAND_BEFORE.search(code.before(5)):
        vendor = _VENDOR_OF_BRAND[brand[1]]
        if vendor == term.vendor:
            return None
        return f"{vendor if brand[1] == vendor.lower() else brand[1].title()} {code.text}"
    words = code.passage.lower
    # NVIDIA's A16 is rare in papers. Its A10 is not, and often trains what an iPhone runs.
    near_apple = code.text == "A16" and "nvidia" not in words and not _APPLE_WORDS.isdisjoint(words)
    is_apples = near_apple or code.after(1) in ("bionic ", "fusion ") or _APPLE_DEVICE_BEFORE.search(code.before(7))
    return f"Apple {code.text}" if is_apples and code.text in ("A10", "A16") else None


def has_namesakes(model: str, segment: str | None) -> bool:
    """Whether it is from a line that reuses its numbers for laptops or later generations."""
    return segment != "datacenter" and bool(_HAS_NAMESAKES.match(model))


def qualified_name(card: Mention, model: str) -> tuple[str, int]:
    """The card's name with the generation and the laptop that the text gives it, and the token at which that ends."""
    after = card.after(12)
    qualifiers = found[0] if (found := _QUALIFIERS_AFTER.match(after)) else ""
    words = [model, qualifiers.replace("max - q", "max-q")]
    if generation := _GENERATION_BEFORE.search(card.before(6)):
        words.append(generation[1])
    if _is_in_laptop(card, after.removeprefix(qualifiers)):
        words.append("laptop")
    return card_name(" ".join(words).strip()), card.last + len(qualifiers.split())


def _is_in_laptop(card: Mention, after: str) -> bool:
    if "external" in card.passage.lower or "egpu" in card.passage.lower:
        return False
    before = card.before(30)
    # A list that says "RTX" once says "laptop" once too: "RTX 4060 and 4070 Laptop GPUs".
    in_list = _LAPTOPS_AFTER_LIST.match(after) or (card.text[0].isdigit() and _LAPTOP_BEFORE_LIST.search(before))
    return bool(in_list or _LAPTOP_BEFORE.search(before) or _IN_LAPTOP_AFTER.match(after))
