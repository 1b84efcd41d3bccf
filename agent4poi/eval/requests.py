"""Does it find what was asked for?"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from agent4poi.agent import Agent4POI
from agent4poi.domain.answer import Answer, Usage
from agent4poi.domain.base import digest
from agent4poi.errors import BudgetError, InputError
from agent4poi.eval import metrics
from agent4poi.eval.inputs import Request
from agent4poi.eval.metrics import Array
from agent4poi.eval.peers import peer_scores
from agent4poi.eval.report import Exhibit, Figures, Mistake, Report
from agent4poi.graph.running import run_retrieval
from agent4poi.nodes.phases.retrieve_candidates import POOL

_HEADLINE = "ndcg@10"


def evaluate_requests(
    agent: Agent4POI, requests: Sequence[Request], *, embedding: bool | None = None
) -> Report:
    """Venues that have closed take part. Every ranking is cut at the shortlist's length."""
    judged = [request for request in requests if request.gains]
    answers, depth = answer_requests(agent, judged), _depth(agent)

    # Ties break by a hash, which knows nothing of the right answers.
    run = agent.new_run()
    pooled = run.view.table.foremost(np.arange(len(run.view.table.ids)), None, POOL)
    venues = run.venues(sorted((run.view.table.ids[row] for row in pooled), key=digest))
    peers, of_peers = peer_scores(run, venues, [request.text for request in judged], embedding)
    rankings = {"agent4poi": [[result.venue.id for result in answer.results] for answer in answers]}
    rankings["index-alone"] = [_shortlist(agent, answer) for answer in answers]
    for peer, table in peers.items():
        rankings[peer] = [
            [venues[at].id for at in np.argsort(-column, kind="stable")[:depth]]
            for column in table.T
        ]
    scored = {
        system: [
            metrics.ranking_metrics(ranking, request.gains)
            for ranking, request in zip(some, judged, strict=True)
        ]
        for system, some in rankings.items()
    }
    leads = {
        f"agent4poi - {peer}": [
            {_HEADLINE: ours[_HEADLINE] - theirs[_HEADLINE]}
            for ours, theirs in zip(scored["agent4poi"], scored[peer], strict=True)
        ]
        for peer in rankings
        if peer != "agent4poi"
    }
    notes = [
        f"Agent4POI judged a shortlist of {depth} of {len(venues):,} venues, closed ones included.",
        "index-alone is that shortlist in its own order, from word counts and listings.",
        *of_peers,
    ]
    if unjudged := len(requests) - len(judged):
        notes.append(f"{unjudged} of the requests have no right answer, and are left out.")
    if failed := sum(len(answer.failures) for answer in answers):
        notes.append(f"The model failed on {failed} candidates, which count as not found.")
    missed = sorted(
        zip(scored["agent4poi"], judged, answers, strict=True), key=lambda case: case[0]["mrr"]
    )
    return Report(
        benchmark="requests",
        model=agent.reasoner.identity,
        cases=len(judged),
        systems={
            system: mean_figures(rows, np.arange(len(rows))) for system, rows in scored.items()
        },
        intervals={
            name: metrics.bootstrap(partial(mean_figures, rows), np.zeros(len(rows)))
            for name, rows in (scored | leads).items()
        },
        breakdown={
            r.id: {s: rows[at][_HEADLINE] for s, rows in scored.items()}
            for at, r in enumerate(judged)
        },
        headline=_HEADLINE,
        notes=tuple(notes),
        usage=total_usage(answers),
        mistakes=tuple(
            _mistake(request, answer) for figures, request, answer in missed if not figures["hit@1"]
        ),
    )


def answer_requests(agent: Agent4POI, requests: Sequence[Request]) -> list[Answer]:
    answers = []
    for done, request in enumerate(requests, start=1):
        try:
            answers.append(
                agent.recommend(
                    request.text, top=_depth(agent), include_closed=True, include_misses=True
                )
            )
        except InputError as error:
            raise InputError(f"Request {request.id}: {error}") from None
        if answers[-1].partial:
            raise BudgetError(answers[-1].warnings[0])
        agent.progress.update("Answering requests", done, len(requests))
    return answers


def _shortlist(agent: Agent4POI, answer: Answer) -> list[str]:
    assert answer.query
    return [
        candidate.id for candidate in run_retrieval(answer.query, agent.new_run())["candidates"]
    ]


def _depth(agent: Agent4POI) -> int:
    return max(agent.settings.shortlist, 10)


def mean_figures(rows: Sequence[Figures], drawn: Array) -> Figures:
    return {name: sum(rows[at][name] for at in drawn) / len(drawn) for name in rows[0]}


def total_usage(answers: Sequence[Answer]) -> Usage:
    counts: Counter[str] = Counter()
    steps: dict[str, Counter[str]] = defaultdict(Counter)
    for answer in answers:
        counts.update(answer.usage.model_dump(exclude={"steps", "cost"}))
        for step, used in answer.usage.steps.items():
            steps[step].update(used.model_dump())
    costs = [answer.usage.cost for answer in answers if answer.usage.cost is not None]
    return Usage.model_validate({**counts, "steps": steps, "cost": sum(costs) if costs else None})


def _mistake(request: Request, answer: Answer) -> Mistake:
    right = [
        Exhibit(
            heading=f"A right answer, at rank {rank}: {result.venue.name}", verdicts=result.verdicts
        )
        for rank, result in enumerate(answer.results, start=1)
        if result.venue.id in request.gains
    ]
    right = right or [
        Exhibit(heading=f"No right answer was shortlisted: {', '.join(request.gains)}")
    ]
    first = [
        Exhibit(heading=f"Ranked first: {r.venue.name}", verdicts=r.verdicts)
        for r in answer.results[:1]
    ]
    return Mistake(title=f"{request.id}: {request.text}", exhibits=(right[0], *first))
