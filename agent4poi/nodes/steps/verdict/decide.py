"""The order of precedence that turns findings and a probability into a judgment."""

import math
from collections.abc import Sequence
from statistics import fmean

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.findings import Assessment, CaseFindings, Finding
from agent4poi.domain.verdict import STATED, Judgment, Quote, Voices, YesNo
from agent4poi.nodes.steps.weighing import of_people, sides, total_weight
from agent4poi.text.language import is_english
from agent4poi.text.words import mentions

COMMIT = 0.7  # the probability, of yes or of no, from which a verdict commits to it
_GUESSED = 0.8  # the same, where there is only a category to quote
_UNANIMOUS = 3  # voices that, with none against them, need only be likelier right than wrong
_CORROBORATION = 0.04  # how far visitors' words, or the lack of them, move a stated yes
_PLAIN = 0.7  # beside a stated fact or a plain statement, hints are not worth quoting
_SHOWN = 0.7  # how telling a photo is beside someone's words
_NEARLY = 0.8  # as telling as the best quote, for another to be shown beside it
_QUOTES = 3
_STATED_PRICE, _ONE_PRICE = 0.9, 0.15  # its strength; the doubt that a single price leaves
_SAFE, _WARNED = 0.8, 0.1  # how plain a statement of safety must be; P(yes) after a warning


def commit(probability: float, support: list[Finding], opposition: list[Finding]) -> YesNo:
    """Yes and no each need something to quote and more voices than object, whatever the odds."""
    answers: tuple[tuple[YesNo, float, list[Finding], list[Finding]], ...] = (
        ("yes", probability, support, opposition),
        ("no", 1 - probability, opposition, support),
    )
    for answer, chance, findings, others in answers:
        voices, objections = len(of_people(findings)), len(of_people(others))
        needed = _GUESSED if all(finding.guess for finding in findings) else COMMIT
        if voices >= _UNANIMOUS and not others:
            needed = 0.5
        if findings and objections < max(1, voices) and chance >= needed:
            return answer
    return "uncertain"


def decide(
    affordance: Affordance, case: CaseFindings, assessment: Assessment, calibration: Calibration
) -> Judgment:
    """A warning or a price; a conflict; a stated fact; then the pooled findings."""
    synthesis, settled, conflict = case.synthesis, case.settled_by, case.synthesis.conflict
    support, opposition = sides(case)
    if affordance.safety:
        support = [finding for finding in support if _assures(finding, affordance)]
    heard = of_people(support), of_people(opposition)
    signals = assessment.signals
    probability = calibration.probability(signals)
    answer: YesNo
    if affordance.safety and (warnings := _warnings(case)):
        answer, opposition, conflict, signals = "no", warnings, None, {}
        probability = min(probability, _WARNED)
    elif affordance.spend and (prices := _stated_prices(case)):
        support, opposition = prices
        heard, conflict, signals = prices, None, {}
        probability = (len(support) + _ONE_PRICE) / (
            len(support) + len(opposition) + 2 * _ONE_PRICE
        )
        answer = (
            "yes" if probability >= COMMIT else "no" if 1 - probability >= COMMIT else "uncertain"
        )
    elif conflict:
        answer = "uncertain"
    elif settled:
        answer = "yes" if settled.stance == "for" else "no"
        probability = _corroborated(case) if answer == "yes" else 1 - STATED
        signals = {}
    elif affordance.safety and not support:
        answer, probability = "uncertain", min(probability, 0.5)
    else:
        answer = commit(probability, support, opposition)
    if answer == "uncertain":
        quoted = _best(support)[:2] + _best(opposition)[:2]
        if not case.findings("for"):  # silence must rank below any supported yes
            probability = min(probability, COMMIT - 0.01)
    else:
        quoted = _best(support if answer == "yes" else opposition)[:_QUOTES]
    return Judgment(
        answer=answer,
        probability=probability,
        evidence=tuple(
            Quote.of(f.passage, "for" if f.stance == "for" else "against") for f in quoted
        ),
        conflict=conflict,
        emergent=synthesis.emergent,
        emergent_evidence=tuple(map(Quote.of, synthesis.basis)),
        voices=Voices(support=len(heard[0]), opposition=len(heard[1])),
        voices_in=tuple(sorted({finding.passage.modality for side in heard for finding in side})),
        signals=signals,
        unread=sum(reading.unread for reading in case.readings.values()),
    )


def averaged(judgments: Sequence[Judgment], affordance: Affordance) -> Judgment:
    """Late fusion: the mean of judgments that each saw one modality."""
    probability = fmean([item.probability for item in judgments] or [0.5])
    if affordance.safety and any(item.answer == "no" for item in judgments):
        probability = min(probability, _WARNED)
    leaning: YesNo = "yes" if probability >= 0.5 else "no"
    agreeing = [item for item in judgments if item.answer == leaning]
    committed = bool(agreeing) and max(probability, 1 - probability) >= COMMIT
    quotes = (item.evidence[:1] for item in (agreeing if committed else judgments))
    return Judgment(
        answer=leaning if committed else "uncertain",
        probability=probability,
        evidence=tuple(quote for some in quotes for quote in some),
        voices=Voices(
            support=sum(item.voices.support for item in judgments),
            opposition=sum(item.voices.opposition for item in judgments),
        ),
        voices_in=tuple(sorted({kind for item in judgments for kind in item.voices_in})),
        unread=sum(item.unread for item in judgments),
    )


def _corroborated(case: CaseFindings) -> float:
    """Many venues list a full bar; one whose visitors also speak of it is the surer choice."""
    said = of_people(case.findings("for"))
    doubt = math.exp(-total_weight(said, case.newest) / 2)
    return STATED + _CORROBORATION * (1 - 2 * doubt)


def _stated_prices(case: CaseFindings) -> tuple[list[Finding], list[Finding]] | None:
    """The very prices that were asked about. They outweigh a band."""
    support, opposition = map(of_people, sides(case, least=_STATED_PRICE))
    return (support, opposition) if support or opposition else None


def _warnings(case: CaseFindings) -> list[Finding]:
    """One is enough, even from an author who also says that it is safe."""
    plain = (f for f in case.findings("against") if f.strength >= _PLAIN and not f.guess)
    return sorted(plain, key=lambda finding: -finding.strength)


def _assures(finding: Finding, affordance: Affordance) -> bool:
    """A plain statement about this allergen or about allergies, which no photo can be."""
    text, named = finding.passage.text, (*affordance.words, "allergy", "allergen")
    is_about_it = not is_english(text) or bool(mentions(text, named))
    return finding.strength >= _SAFE and finding.passage.modality != "photo" and is_about_it


def _best(side: list[Finding]) -> list[Finding]:
    """What settles the question, then people's most telling words, then facts that only hint."""

    def telling(finding: Finding) -> float:
        worth = _SHOWN if finding.passage.modality == "photo" else 1
        return worth * finding.strength**2 * (1 + 2 * finding.relevance) / 3

    plain = [finding for finding in side if finding.strength >= _PLAIN] or side
    said = sorted(of_people(plain), key=telling, reverse=True)
    kept = [finding for finding in said if telling(finding) >= _NEARLY * telling(said[0])]
    listed = [finding for finding in plain if finding.passage.modality == "metadata"]
    ordered = sorted([*kept, *listed], key=lambda finding: not finding.settles)
    return list({finding.passage.text: finding for finding in ordered}.values())
