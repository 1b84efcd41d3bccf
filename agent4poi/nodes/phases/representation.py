"""Phase 3: from judgments on single affordances to a verdict on each question."""

import math
from collections.abc import Mapping, Sequence

from agent4poi.domain.question import Claim, Question
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import Judgment, Quote, Verdict, Voices, YesNo, adjusted_confidence
from agent4poi.text.words import join

_OPPOSITE: dict[YesNo, YesNo] = {"yes": "no", "no": "yes", "uncertain": "uncertain"}
_UNKNOWN = Judgment(answer="uncertain", probability=0.5)


def represent(
    question: Question,
    venue: Venue,
    judgments: Mapping[str, Judgment],
    *,
    day: int | None,
    alpha: float,
) -> Verdict:
    """`judgments` is keyed by affordance. `day` is the context's, for needs that name none."""
    options = [
        _all_of([_claim(claim, venue, judgments, day) for claim in option])
        for option in question.options
    ]
    whole = options[0] if len(options) == 1 else _negate(_all_of([*map(_negate, options)]))
    confidence = 1 - whole.probability if whole.answer == "no" else whole.probability
    return Verdict(
        question=question.text,
        answer=whole.answer,
        confidence=confidence,
        probability=whole.probability,
        adjusted=adjusted_confidence(whole.answer, confidence, alpha),
        evidence=_credited(whole.evidence, venue),
        emergent=whole.emergent,
        conflict=whole.conflict,
        emergent_evidence=_credited(whole.emergent_evidence, venue),
        voices=whole.voices,
        tally=_tally(whole),
    )


def _credited(quotes: Sequence[Quote], venue: Venue) -> tuple[Quote, ...]:
    """Steps see facts without their source, so that venues with the same facts share results."""
    return tuple(
        quote.model_copy(update={"source": venue.credit(quote.text.partition(": ")[0])})
        if quote.modality == "metadata"
        else quote
        for quote in quotes
    )


def _claim(
    claim: Claim, venue: Venue, judgments: Mapping[str, Judgment], day: int | None
) -> Judgment:
    affordance = claim.affordance
    judgment = _UNKNOWN if affordance.only_hours else judgments[affordance.key]
    is_open = affordance.is_open_for(venue, day)
    if venue.hours and affordance.hours and is_open is not None:
        if not is_open or affordance.hours_settle:
            shown = venue.hours.describe(
                day if affordance.hours.day is None else affordance.hours.day
            )
            judgment = Judgment(
                answer="yes" if is_open else "no",
                probability=float(is_open),
                evidence=(
                    Quote(
                        modality="metadata",
                        text=f"Hours: {shown}",
                        side="for" if is_open else "against",
                    ),
                ),
            )
    elif affordance.only_hours and venue.hours_text:
        quote = Quote(modality="metadata", text=f"Hours: {venue.hours_text}")
        judgment = judgment.model_copy(update={"evidence": (quote,)})
    return _negate(judgment) if claim.negated else judgment


def _negate(judgment: Judgment) -> Judgment:
    voices, turned = judgment.voices, {"for": "against", "against": "for"}
    return judgment.model_copy(
        update={
            "answer": _OPPOSITE[judgment.answer],
            "probability": 1 - judgment.probability,
            "evidence": tuple(
                q.model_copy(update={"side": turned[q.side]}) for q in judgment.evidence
            ),
            "voices": Voices(support=voices.opposition, opposition=voices.support),
        }
    )


def _tally(judgment: Judgment) -> str | None:
    """Of the voices that take a side, how many agree with the answer."""
    voices = judgment.voices
    if not (total := voices.support + voices.opposition):
        return None
    kinds = join([f"{kind}{'s' * (total > 1)}" for kind in reversed(judgment.voices_in)])
    agreeing = {"yes": voices.support, "no": voices.opposition}.get(judgment.answer)
    counted = agreeing or voices.support or voices.opposition
    said = "" if agreeing else f" say{'s' * (counted == 1)} {'yes' if voices.support else 'no'}"
    return f"{counted}{f' of the {total}' * (total > 1)} {kinds} read{said}"


def _all_of(parts: Sequence[Judgment]) -> Judgment:
    """Three-valued AND. It quotes only the parts that decide it."""
    if len(parts) == 1:
        return parts[0]
    answers = {part.answer for part in parts}
    answer: YesNo = "no" if "no" in answers else "uncertain" if "uncertain" in answers else "yes"
    deciding = [part for part in parts if part.answer == answer]
    probabilities = [part.probability for part in parts]
    weakest = min(deciding, key=lambda part: part.probability)
    advised = next((part for part in parts if part.emergent), _UNKNOWN)
    return Judgment(
        answer=answer,
        # Parts that are each likely stay likely together; doubts multiply.
        probability=min(probabilities) if answer == "yes" else math.prod(probabilities),
        evidence=tuple(dict.fromkeys(quote for part in deciding for quote in part.evidence[:2])),
        conflict=next((part.conflict for part in deciding if part.conflict), None),
        voices=weakest.voices,
        voices_in=weakest.voices_in,
        emergent=advised.emergent,
        emergent_evidence=advised.emergent_evidence,
    )
