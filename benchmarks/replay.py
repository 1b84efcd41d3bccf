"""Replays a visit log in time order from an empty cache: how many requests need no model call?

Each visit is a request by its user at its time, from where they were last. It knows only earlier
visits, and evidence from before its day. The model is a stand-in for a chat model.
"""

from argparse import ArgumentParser

import numpy as np

from agent4poi.domain.query import Query
from agent4poi.features.prefetch import look_ahead
from agent4poi.graph.replay import Replay
from agent4poi.models.meter import Meter
from agent4poi.nodes.run.trained import read_crowd
from benchmarks.scratch import with_empty_cache
from benchmarks.stand_in import StandIn


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("--prefetch", action="store_true", help="look ahead after each visit")
    parser.add_argument("--model", help="in place of the stand-in, such as embedded")
    parser.add_argument("--visits", type=int, help="stop after the first so many")
    given = parser.parse_args()
    with with_empty_cache(given.db, given.model or StandIn()) as agent:
        crowd = read_crowd(agent.store.catalogue)
        replay, log, ahead = Replay(agent.new_run(), crowd, "day"), crowd.visits, Meter()
        order = np.argsort(log.seconds, kind="stable")[: given.visits].tolist()
        free = calls = 0
        for done, place in enumerate(order, start=1):
            user, time = log.names[log.users[place]], log.time(place)
            history = log.by(log.users[place]).before(time)
            last = [crowd.atlas.venues[row].id for row in history.venues[-1:]]
            near = crowd.atlas.venues[history.venues[-1]].position if last else None
            replay(user, history, time, None, top=5, near=near)
            before, calls = calls, replay.run.meter.usage().model_calls
            free += calls == before
            if given.prefetch and (here := crowd.atlas.venues[log.venues[place]].position):
                run = replay.run_at(user, history, time, None).changed(meter=ahead)
                look_ahead(Query(user=user, when=time.iso, near=here), run)
            if done % 1000 == 0 or done == len(order):
                print(
                    f"{done:,} requests: {free / done:.2%} needed no call; {calls:,} calls, and "
                    f"{ahead.usage().model_calls:,} in prefetches",
                    flush=True,
                )


if __name__ == "__main__":
    main()
