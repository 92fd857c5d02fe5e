"""Places where the text may name a card or an architecture."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from kg.extract.candidates import namesakes
from kg.extract.candidates.concepts import redefined
from kg.extract.candidates.numbers import token_span
from kg.extract.document import Document, Mention, Passage
from kg.model import Entity
from kg.resources import DATA
from kg.vocabulary import Vocabulary
from kg.vocabulary.entities import entity_for, term_for

_MAKERS = frozenset(["nvidia", "amd", "ati", "intel", "apple", "google", "huawei", "cerebras", "graphcore", "habana"])
_BRANDS = frozenset(["geforce", "tesla", "quadro", "instinct", "radeon", "rtx", "gtx", "jetson", "dgx", "hgx"])
_GPU_WORDS = frozenset(["gpu", "gpus", "gpgpu", "cuda", "vram", "graphics", "tpu", "tpus", "npu", "npus"])
_OF_ARCHITECTURE = frozenset(["based", "class", "generation", "native", "specific", "optimized", "aware", "era"])
_OTHER_RUBINS = frozenset(["observatory", "lsst", "telescope", "astronomer", "sky", "galaxy", "gelman", "imputation"])
_MAKER_BEFORE = re.compile(
    rf"\b(?:{'|'.join(sorted(_MAKERS | _BRANDS))}|macbook(?: pro| air)?|mac(?: mini| studio)?|colab|kaggle)"
    r" (?:' s |- |\( )?(?:(?:new|latest|recent|upcoming|newest|silicon|grace) (?:- )?)?$"
)
_DEVICE_AFTER = re.compile(
    r"(?:[-(] )?(?:\d+ ?gi?b? (?:\) )?|class |based |series |equipped |laptop |mobile )?(?:[-(] )?"
    r"(?:gpus?|gpgpus?|graphics|cards?|accelerators?|tensor cores?|npus?|superchips?|socs?|chips?|macbook)\b"
    r"|(?:- )?(?:micro (?:- )?|micro)?(?:architectures?|generations?)\b"
)
_OTHER_THING_AFTER = re.compile(
    r"(?:- |' s |' )?(?:caches?|loss(?:es)?|norms?|regulari[sz]\w+|distances?|errors?|hit|miss|tests?|machines?"
    r"|complete\w*|equations?|voc|context|law|levels?|dirac|boltzmann|hubbard|datasets?|benchmarks?|competition|model"
    r"|patterns?|bytes|tokens|dimensions?|points|samples|pixels|autonom\w+|telescope|mission|surface|energy|triangle"
    r"|observatory|altra|cpus?|river|lake)\b"
)
_RUN_ON = re.compile(r"\b(?:on|using|with) (?:an? |the |one |two |four |eight |\d+ ?[x×]? )?(?:single )?$|\d ?[x×*] $")
_DIGIT = re.compile(r"\d")
_NOUN_AFTER = re.compile(r"(?!(?:and|or|while|with|at|for|in|over|than|it|we|our|the|to|by|using|is) )[a-z]")
_LIST_GAP = re.compile(r"(?:\([^()]*\) )?(?:(?:[,/&]|and|or|to|vs|\.|versus|an?|the|one|two|four|eight) )*")


@dataclass(frozen=True, slots=True, eq=False)
class CardMention(Mention):
    entity: Entity
    sure: bool
    """Whether it is hardware at all: "T4" and "Turing" need GPU context."""
    ambiguous: bool = False


def card_mentions(document: Document) -> list[CardMention]:
    cards = [card for passage in document.passages for card in cards_in(passage, document)]
    return cards if "desktop" in document.words else _laptops_throughout(cards, document.vocabulary)


def cards_in(passage: Passage, document: Document) -> list[CardMention]:
    other_meanings = document.shared(redefined)
    cards = []
    for hit in passage.hits:
        if hit.term.group == "hardware" and (passage.between(hit.first, hit.last), hit.term.id) not in other_meanings:
            ambiguous = hit.strength == "ambiguous"
            card = CardMention(passage, hit.first, hit.last, hit.term.entity, not ambiguous, ambiguous)
            if not ambiguous:
                cards.append(card)
            elif name := namesakes.other_vendors_name(card, hit.term):
                cards.append(CardMention(passage, hit.first, hit.last, _card_named(name, document.vocabulary), True))
            elif hit.term.kind == "architecture" and namesakes.is_a_person(card):
                continue
            elif not namesakes.is_other_device(card):
                cards.append(card)
    for shaped in _card_shaped(passage, document.vocabulary):
        _add_if_longer(cards, shaped)
    if not cards:
        return cards
    cards = [card if card.sure else replace(card, sure=_in_context(card, document)) for card in cards]
    cards.sort(key=lambda card: card.first)
    for card in [card for card in cards if card.sure]:
        for more in (*_qualified(card, document.vocabulary), *_elided_after(card, document.vocabulary)):
            _add_if_longer(cards, more)
    cards.sort(key=lambda card: card.first)
    cards = [
        card for card in _trust_lists(cards) if not (_is_product_line(card) or _is_host(card) or _opens_a_name(card))
    ]
    return _told_from_namesakes(cards, document.vocabulary)


def _card_named(name: str, vocabulary: Vocabulary) -> Entity:
    return entity_for(name, vocabulary, ("hardware", "architecture"))


def _model_with_namesakes(card: CardMention, vocabulary: Vocabulary) -> str | None:
    term = vocabulary.terms.get(card.entity.id)
    model = (term and term.model) or card.entity.name
    return model if namesakes.has_namesakes(model, term.segment if term else None) else None


def _told_from_namesakes(cards: list[CardMention], vocabulary: Vocabulary) -> list[CardMention]:
    told: list[CardMention] = []
    for card in cards:
        if told and told[-1].overlaps(card):  # The "Blackwell" of "RTX 5000 Blackwell".
            continue
        if model := _model_with_namesakes(card, vocabulary):
            name, last = namesakes.qualified_name(card, model)
            if name != model and (entity := _card_named(name, vocabulary)).id != card.entity.id:
                card = replace(card, last=last, entity=entity)
        told.append(card)
    return told


def _laptops_throughout(cards: list[CardMention], vocabulary: Vocabulary) -> list[CardMention]:
    """A paper on an "RTX 4060 Laptop GPU" goes on to say "the RTX 4060". A sentence that names both means both."""
    laptops = {card.entity.id: card.entity for card in cards if card.entity.name.endswith(" Laptop")}
    for laptop in laptops.values():
        desktop = _card_named(laptop.name.removesuffix(" Laptop"), vocabulary)
        sentences = {card.passage.index for card in cards if card.entity.id == laptop.id}
        short = [card for card in cards if card.entity.id == desktop.id]
        if sentences.isdisjoint(card.passage.index for card in short):
            cards = [replace(card, entity=laptop) if card in short else card for card in cards]
    return cards


def _add_if_longer(cards: list[CardMention], new: CardMention) -> None:
    """An "RTX 4090 Super" is no RTX 4090, but "RTX 4090" in "RTX 4090 Laptop" is no new card."""
    rivals = [card for card in cards if card.overlaps(new)]
    if all(card.last < new.last or (card.last == new.last and card.text[0].isdigit() and re.match(r"[RG]T?X", new.text))
           for card in rivals):  # fmt: skip
        cards[:] = [*(card for card in cards if card not in rivals), new]


@cache
def _shapes() -> list[re.Pattern[str]]:
    lines = (DATA / "card-patterns.txt").read_text(encoding="utf-8").splitlines()
    return [re.compile(rf"{line}(?=s?\b)") for line in lines if line and not line.startswith("#")]


def _card_shaped(passage: Passage, vocabulary: Vocabulary) -> Iterator[CardMention]:
    if not _DIGIT.search(passage.source, passage.starts[0], passage.ends[-1]):  # Every model has a number.
        return
    for shape in _shapes():
        for match in shape.finditer(passage.source, passage.starts[0], passage.ends[-1]):
            first, last = token_span(passage, *match.span("name"))
            if match.start() in passage.starts:
                name = re.sub(r"^(RTX|GTX|RX|TPU|Gaudi|Ascend)[ -]?", r"\1 ", match["name"])
                entity = _card_named(name, vocabulary)
                yield CardMention(passage, first, last, entity, True)


def _is_about_gpus(document: Document) -> bool:
    return bool(document.paper.body or document.words & _GPU_WORDS) or any(map(_names_a_card, document.passages))


def _names_a_card(passage: Passage) -> bool:
    return any(hit.term.kind == "hardware" and hit.strength == "alias" for hit in passage.hits)


def _opens_a_name(card: CardMention) -> bool:
    """A system called "Ada-MK" is no Ada, but "Ada-based" and "Volta-Turing" speak of the architectures."""
    passage, at = card.passage, card.last + 1
    joined = passage.word(card.last) == "-" and passage.glued(at) and passage.tokens[at][0].isupper()
    if card.entity.kind != "architecture" or not joined:
        return False
    is_hardware = any(hit.first == at and hit.term.group == "hardware" for hit in passage.hits)
    return not is_hardware and passage.word(at) not in _GPU_WORDS and passage.word(at) not in _OF_ARCHITECTURE


def _in_context(card: CardMention, document: Document) -> bool:
    before, after = card.before(6), card.after(6)
    if _OTHER_THING_AFTER.match(after) or (card.text.isdigit() and card.after(1).strip() in _MAKERS):
        return False
    if _MAKER_BEFORE.search(before):
        return True
    term = document.vocabulary.terms[card.entity.id]
    maker = "tpu" if term.slug.startswith("tpu") else (term.vendor or "").lower()
    about_gpus = maker in document.words or document.shared(_is_about_gpus)
    if device := _DEVICE_AFTER.match(after):
        # "4096 GPUs" is a count, and "the M2 architecture" may be a network's.
        if card.text.isdigit():
            return not device[0].endswith("gpus") or bool(re.search(r"(?:\d ?[x×*]?|two|four|eight) $", before))
        return about_gpus or "architecture" not in device[0]
    if card.text.removesuffix("s").isdigit():
        counted = r"\b(?:two|three|four|six|eight|\d+) $" if card.text.endswith("s") else r"\b(?:an?|single|one) $"
        return about_gpus and bool(re.search(rf"{counted}|\d ?[x×*] $", before))
    if card.text.endswith("Rubin"):  # The observatory and the statistician are often named beside GPUs.
        run_on = about_gpus and _RUN_ON.search(before) and not _NOUN_AFTER.match(after)
        beside_its_kind = not document.words.isdisjoint(("nvidia", "blackwell", "hopper"))
        return bool(run_on or beside_its_kind) and document.words.isdisjoint(_OTHER_RUBINS)
    words = card.passage.lower
    if maker != "nvidia" and maker not in document.words and maker not in words:
        return False
    if maker in words or not _GPU_WORDS.isdisjoint(words) or _names_a_card(card.passage):
        return True
    named_like_a_card = card.entity.kind == "hardware" and any(map(str.isdigit, card.text))
    if about_gpus and named_like_a_card and "on" in before.split() and not _NOUN_AFTER.match(after):
        return True
    # "on a T4." names a card in any text, but "on T4 cells" does not.
    return bool(_RUN_ON.search(before)) and (about_gpus or (named_like_a_card and not _NOUN_AFTER.match(after)))


def _qualified(card: CardMention, vocabulary: Vocabulary) -> Iterator[CardMention]:
    """The card that "Titan X (Pascal)" or "RTX 6000 (Ada)" means."""
    passage, at = card.passage, card.last
    if passage.word(at) == "(" and passage.word(at + 2) == ")":
        term = term_for(f"{card.text} {passage.tokens[at + 1]}", vocabulary, ("hardware",))
        if term and term.id != card.entity.id:
            yield CardMention(passage, card.first, at + 3, term.entity, True)


def _elided_after(card: CardMention, vocabulary: Vocabulary) -> Iterator[CardMention]:
    """The later cards of "RTX 4090, 3090 and 2080 Ti" or "TPU v4/v5e"."""
    passage, at = card.passage, card.last
    series = re.match(r"[A-Za-z]{2,}", (term.model or "") if (term := vocabulary.terms.get(card.entity.id)) else "")
    while series and passage.word(at) in (",", "/", "and", "or"):
        at += 2 if passage.word(at + 1) in ("and", "or") else 1
        if not passage.word(at)[:1].isalnum():
            return
        for last in range(min(at + 3, len(passage)), at, -1):
            found = term_for(f"{series[0]} {passage.between(at, last)}", vocabulary, ("hardware",))
            if found and passage.word(last - 1)[0].isalnum() and passage.word(last) not in ("gb", "%", "×", "times"):
                yield CardMention(passage, at, last, found.entity, True)
                at = last
                break
        else:
            return


def _trust_lists(cards: list[CardMention]) -> list[CardMention]:
    """An ambiguous name that is listed with a card is a card."""
    for order in (range(len(cards) - 1), range(len(cards) - 2, -1, -1)):
        for at in order:
            left, right = cards[at : at + 2]
            if (
                left.sure != right.sure
                and not (left.last == right.first and left.text.isdigit())
                and _LIST_GAP.fullmatch(left.until(right))
            ):
                cards[at : at + 2] = [
                    card if _OTHER_THING_AFTER.match(card.after(3)) else replace(card, sure=True)
                    for card in (left, right)
                ]
    return cards


def _is_host(card: CardMention) -> bool:
    """The "Apple M2 CPU" is the other half of the chip."""
    return (
        card.entity.name.startswith("Apple") and card.after(1) in ("cpu ", "cpus ") and "gpu" not in card.passage.lower
    )


def _is_product_line(card: CardMention) -> bool:
    """The "RTX 4000 series" is a generation of consumer cards, not the workstation card of that name."""
    return card.text.endswith("000") and bool(re.match(r"(?:blackwell |ampere )?(?:- )?series", card.after(3)))
