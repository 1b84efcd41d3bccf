"""A sixth step, which brings in an access survey. The survey and its labels are invented."""

from collections.abc import Iterator

from agent4poi import Configuration, Finding, Inquiry, Passage

SURVEY = {
    "soggy-paw-coffee": (True, "Level entry, and a door 95 cm wide."),
    "galangal-tide": (True, "A fixed ramp, and an accessible toilet."),
    "tenpin-wharf": (True, "Step-free to every lane."),
    "lark-point-headland": (False, "The only path is loose gravel, at one in six."),
    "the-copper-sextant": (False, "Fourteen stairs down, and no lift."),
}


def accessibility(inquiry: Inquiry) -> Iterator[Finding]:
    if inquiry.affordance.id == "wheelchair" and inquiry.venue.id in SURVEY:
        passes, note = SURVEY[inquiry.venue.id]
        passage = Passage(modality="description", text=note, source="Access survey")
        stance = "for" if passes else "against"
        yield Finding(passage=passage, stance=stance, strength=1, settles=True)


step_free = Configuration("step-free").add_step("accessibility", accessibility)
