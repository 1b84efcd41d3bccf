"""The one graph that every reasoner, scoring, feature and evaluation runs through."""

from langgraph.graph import END, START

from agent4poi.graph.flow import Flow
from agent4poi.nodes.phases.explain import explain
from agent4poi.nodes.phases.generate_questions import generate_questions
from agent4poi.nodes.phases.rank import rank
from agent4poi.nodes.phases.read_context import read_context
from agent4poi.nodes.phases.represent import represent
from agent4poi.nodes.phases.retrieve_candidates import retrieve_candidates
from agent4poi.nodes.phases.select_wave import select_wave, what_is_missing
from agent4poi.nodes.phases.weigh_preferences import weigh_preferences
from agent4poi.nodes.steps.evidence.reviews import reviews
from agent4poi.nodes.steps.evidence.visual import visual
from agent4poi.nodes.steps.fused.node import fused
from agent4poi.nodes.steps.metadata.node import metadata
from agent4poi.nodes.steps.synthesize.node import synthesize
from agent4poi.nodes.steps.verdict.node import verdict


def recommending() -> Flow:
    flow = Flow()
    flow.chain(
        START, read_context, generate_questions, retrieve_candidates, weigh_preferences, select_wave
    )
    flow.branch(
        select_wave,
        by=what_is_missing,
        to={"findings": [visual, reviews, metadata], "verdicts": represent, "nothing": rank},
    )
    flow.join([visual, reviews, metadata], into=synthesize)
    flow.chain(synthesize, verdict, represent, select_wave)
    flow.chain(rank, explain, END)
    return flow


def with_fused_steps(flow: Flow) -> Flow:
    """One node in place of the five steps."""
    shorter = flow.copy()
    shorter.join([fused], into=flow.following["verdict"])
    return shorter
