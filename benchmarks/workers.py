"""Times one worker and then four on the same jobs, with PostgreSQL and a slow stand-in model."""

import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from agent4poi import Agent4POI, Records
from agent4poi.serve.jobs import prefetch_jobs
from agent4poi.serve.queue import Queue
from benchmarks.postgres import Postgres
from benchmarks.stand_in import serving


def timed(url: str, base_url: str, workers: int, venues: int) -> float:
    """From when the jobs are queued, with the workers already waiting, until none is left."""
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        opened = Agent4POI.open(url, "slow", base_url=base_url, create=True, cache_dir=folder)
        agent = stack.enter_context(opened)
        invented = [{"name": f"Place {n}", "reviews": [f"Quiet at {n}."]} for n in range(venues)]
        agent.load(Records("venues", invented), index=False)
        queue, plan = Queue(agent), agent.prefetch(["quiet"])
        command = [sys.executable, "-m", "agent4poi", "worker", "--db", url]
        command += ["--model", "slow", "--base-url", base_url]
        running = [subprocess.Popen(command, stderr=subprocess.PIPE) for _ in range(workers)]
        for process in running:
            stack.callback(process.kill)
            assert process.stderr and b"Waiting" in process.stderr.readline()
        began = time.perf_counter()
        jobs = queue.add("prefetch", prefetch_jobs(agent, plan))
        while queue.counts().keys() - {"failed"}:
            time.sleep(0.2)
        seconds, missing = time.perf_counter() - began, plan.estimate().judgments
    print(
        f"{workers} at work: {jobs} jobs in {seconds:.1f} s, {missing} judgments missing",
        flush=True,
    )
    return seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--venues", type=int, default=192)
    parser.add_argument("--seconds", type=float, default=3, help="for each call")
    given = parser.parse_args()
    with Postgres() as server, serving(given.seconds) as base_url:
        one, four = (timed(server.new_database(), base_url, n, given.venues) for n in (1, 4))
    print(f"Four are {one / four:.2f} times as fast")


if __name__ == "__main__":
    main()
