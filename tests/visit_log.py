"""An invented town whose users have habits: a café in the morning, a diner at noon, a bar later."""

import json
import random
from datetime import datetime, timedelta

from agent4poi import Agent4POI
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Venue, Visit

KINDS = {"cafe": ("Coffee & Tea", 8), "diner": ("Restaurants", 12), "bar": ("Bars", 20)}
START = datetime(2025, 12, 20)
USERS, EACH, DAYS = 20, 10, 20

VENUES = [
    Venue(
        id=f"{kind}-{n}",
        name=category,
        categories=(category,),
        lat=44 + n / 300,
        lon=-124 + hour / 5000,
    )
    for kind, (category, hour) in KINDS.items()
    for n in range(EACH)
]


def favourite(user, kind):
    return f"{kind}-{user % EACH}"


def habitual_visits():
    chance = random.Random(0)
    return [
        Visit(
            user_id=f"user-{user}",
            venue_id=favourite(user if chance.random() < 0.7 else chance.randrange(EACH), kind),
            time=(START + timedelta(days=day, hours=hour, seconds=97 * user)).isoformat(),
        )
        for user in range(USERS)
        for day in range(DAYS)
        for kind, (_, hour) in KINDS.items()
        if chance.random() < 0.8
    ]


def review(venue_id, text, time, user_id=None):
    return Evidence(
        id=f"{time}{text}",
        venue_id=venue_id,
        modality="review",
        text=text,
        time=time,
        user_id=user_id,
    )


def write(db, *groups):
    def source(job):
        for record in (record for group in groups for record in group):
            job.add(type(record).__name__, record)

    with Agent4POI.open(db, create=True) as agent:
        agent.load(source, index=False)
    return db


def saved_cases(folder, system):
    """The lines of one saved run, with venues as ids."""
    (path,) = (folder / "runs").glob(f"*.{system}.seed0.*")
    header, *cases, _ = map(json.loads, path.read_text().splitlines())
    ids = header["venues"]
    return [
        c | {"target": ids[c["target"]], "ranking": [ids[r] for r in c["ranking"]]} for c in cases
    ]
