"""Whether an ambiguous name is hardware, and whether the paper uses a card or only mentions it."""

from kg.extract.candidates.cards import CardMention, card_mentions
from kg.extract.document import Document
from kg.extract.learned.extractor import Learned
from kg.extract.learned.network import Answer, network
from kg.extract.learned.questions import Question, bucket, place_facts, view
from kg.extract.rules import LIKELY
from kg.extract.rules.hardware import card_links, is_used
from kg.extract.rules.stance import is_denied, is_others, is_reported
from kg.model import Findings


class LearnedHardware(Learned):
    def extract(self, document: Document, earlier: Findings) -> Findings:
        thresholds, verdicts = network().thresholds, []
        for mentions, answer in document.shared(judged_cards):
            # Only an ambiguous name can be something else than hardware.
            real = answer.chance("hardware") if all(card.ambiguous for card in mentions) else 1.0
            if real >= thresholds["hardware"]:
                use = answer.chance("used")
                used = use >= thresholds["used"]
                card = mentions[answer.best_view("used" if used else "hardware")]
                verdicts.append((card, used, min(real * (use if used else 1 - use), 0.99)))
        in_use = [card for card, used, _ in verdicts if used]
        # "MI300X/B200": cards that a slash joins play one role.
        joined = [(card, True, LIKELY) for card, _, _ in verdicts if any(_is_joined(card, each) for each in in_use)]
        return Findings(links=card_links([*verdicts, *joined]))


def _is_joined(card: CardMention, other: CardMention) -> bool:
    left, right = sorted((card, other), key=lambda each: each.first)
    return left.passage is right.passage and left.until(right) == "/ "


def judged_cards(document: Document) -> list[tuple[list[CardMention], Answer]]:
    asked = questions(document)
    answers = network().ask(document, "card", [question for _, question in asked])
    return [(mentions, answer) for (mentions, _), answer in zip(asked, answers, strict=True)]


def questions(document: Document) -> list[tuple[list[CardMention], Question]]:
    by_card: dict[str, list[CardMention]] = {}
    for card in document.shared(card_mentions):
        if card.sure:
            by_card.setdefault(card.entity.id, []).append(card)
    return [
        (cards, [view(card, _facts(card, len(cards), len(by_card), document)) for card in cards])
        for cards in by_card.values()
    ]


def _facts(card: CardMention, mentions: int, cards: int, document: Document) -> list[str]:
    term = document.vocabulary.terms.get(card.entity.id)
    vendor = (term.vendor or "").lower() if term else ""
    return [
        *place_facts(card, document),
        f"sure={card.ambiguous} {card.entity.catalogued}",
        f"kind={card.entity.kind} {card.ambiguous} {card.text.isdigit()}",
        f"text={card.text}" if card.ambiguous else "",
        f"vendor={vendor in document.words} {card.ambiguous}",
        f"segment={term and term.segment}",
        f"rule={is_used(card, document)}",
        f"stance={is_others(card)} {is_denied(card)}",
        f"reported={is_reported(card)}",
        f"mentions={bucket(mentions, 1, 2)}",
        f"cards={bucket(cards, 1, 2, 4)} {card.ambiguous}",
    ]
