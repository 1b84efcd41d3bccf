"""Any run of imports, edits, removals, posts, backups and restores, against a simple model."""

import csv
import shutil
from collections import Counter, defaultdict
from copy import deepcopy
from itertools import count

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from agent4poi import Agent4POI, InputError, Table
from agent4poi.serve.api import make_app
from agent4poi.store import tables
from benchmarks.postgres import Postgres, programs

TREES = ["Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir"]
# One file lists its venues without ids. Two others share theirs, and some of their venues.
LISTS = {"plain.csv": range(3), "north.csv": range(3, 5), "south.csv": range(4, 6)}
TEXTS = ["ours.csv", "theirs.csv"]
VISITS, POSTED = "visits.csv", "HTTP API"
FILES = [*LISTS, *TEXTS, VISITS]

venues, users = st.sampled_from(range(len(TREES))), st.sampled_from(["ann", "bo"])
files, picks = st.sampled_from(FILES), st.integers(0, 20)


class Keeping(RuleBasedStateMachine):
    """`held` has each record, as (kind, venue, ...), with the sources that hold it."""

    def __init__(self, agent, folder, empty):
        super().__init__()
        agent.restore(empty, index=False)
        self.agent, self.folder = agent, folder
        self.http = TestClient(make_app(agent), "http://localhost")
        self.held, self.saved = defaultdict(set), None
        self.rows = {name: [] for name in FILES}
        self.spelling, self.serial = Counter(), count()

    @initialize()
    def fill(self):
        for name, listed in LISTS.items():
            self.rows[name] = [("venue", venue) for venue in listed]
            self.load(name, False, None)
        for venue in (0, 3, 4):
            for name in (*TEXTS, VISITS):
                self.add_row(name, venue, "ann" if name == TEXTS[0] else "bo")
        for name in (*TEXTS, VISITS):
            self.load(name, False, None)

    @rule(name=files, venue=venues, user=users)
    def add_row(self, name, venue, user):
        number = next(self.serial)
        if name == VISITS:
            self.rows[name].append(("visit", venue, user, f"{2000 + number}-01-01"))
        elif name in TEXTS:  # both files number each venue's reviews from 1
            taken = [row[4] for row in self.rows[name] if row[1] == venue]
            self.rows[name].append(
                ("review", venue, user, f"Text {number}", max(taken, default=0) + 1)
            )
        elif venue in LISTS[name] and ("venue", venue) not in self.rows[name]:
            self.rows[name].append(("venue", venue))

    @rule(name=files, pick=picks, force=st.booleans())
    def drop_row_and_sync(self, name, pick, force):
        if rows := self.rows[name]:
            rows.pop(pick % len(rows))
        self.load(name, "force" if force else True, None)

    @rule(name=st.sampled_from(TEXTS), pick=picks, sync=st.booleans())
    def edit_review(self, name, pick, sync):
        if rows := self.rows[name]:
            old = rows[pick % len(rows)]
            rows[pick % len(rows)] = (*old[:3], f"Text {next(self.serial)}", old[4])
            self.load(name, sync, None)

    @rule(venue=venues, sync=st.booleans())
    def correct_listing(self, venue, sync):
        self.spelling[venue] += 1
        self.load(next(name for name in LISTS if venue in LISTS[name]), sync, None)

    @rule(name=files, sync=st.sampled_from([False, True, "force"]), spoiled=st.none() | picks)
    def load(self, name, sync, spoiled):
        rows = self.rows[name]
        rows.reverse()
        skipped = rows[spoiled % len(rows)] if rows and spoiled is not None else None
        known = [row for row in rows if name in LISTS or self.has(row[1])]
        read = [row for row in known if row != skipped]
        self.write(name, skipped)
        kind = "venues" if name in LISTS else "reviews" if name in TEXTS else "visits"
        source, options = Table(kind, self.folder / name), {"index": False, "sync": bool(sync)}
        trial = self.agent.load(source, dry_run=True, force=sync == "force", **options)
        self.matches_the_model()

        replaced = {(row[1], row[4]) for row in read if row[0] == "review"}
        ours = [record for record, holders in self.held.items() if name in holders]
        edited = [
            r for r in ours if r[0] == "review" and r not in read and (r[1], r[4]) in replaced
        ]
        gone = [r for r in ours if sync and r not in rows and r not in edited]
        doomed = {r[1] for r in gone if r[0] == "venue" and self.held[r] == {name}}
        takes_others = any(r[0] != "venue" and r[1] in doomed for r in self.held)
        is_much = len(gone) > 1 and 2 * len(gone) > len(ours)
        try:
            self.agent.load(source, force=sync == "force", **options)
        except InputError as stop:
            assert trial.stops[0] == str(stop)
            assert not read or (sync is True and (takes_others or is_much)), stop
            return
        assert read and not trial.stops and (sync == "force" or not takes_others)
        if len(read) < len(rows):  # a skipped row may be taken for one that is gone
            stored = self.stored()
            gone = [record for record in gone if self.shown(record) not in stored[name]]
        for record in read:
            self.held[record].add(name)
        self.release(name, [*edited, *gone])

    @rule(venue=venues, user=users, is_visit=st.booleans())
    def post(self, venue, user, is_visit):
        number, body = next(self.serial), {"venue_id": self.id_of(venue), "user_id": user}
        if is_visit:
            record = ("visit", venue, user, f"{2000 + number}-01-01")
            reply = self.http.post("/visits?prefetch=false", json=[body | {"time": record[3]}])
        else:
            record = ("review", venue, user, f"Text {number}", 1)
            reply = self.http.post("/reviews", json=[body | {"id": "1", "text": record[3]}])
            self.release(POSTED, [r for r in self.held if r[:3] == record[:3]])
        assert reply.status_code == (200 if self.has(venue) else 422)
        if reply.is_success:
            self.held[record].add(POSTED)

    @rule(venue=venues)
    def remove_venue(self, venue):
        if self.has(venue):
            self.agent.remove_venue(self.id_of(venue))
            self.forget(lambda record: record[1] == venue)

    @rule(user=users)
    def remove_user(self, user):
        if any(user in record for record in self.held):
            self.agent.remove_user(user)
            self.forget(lambda record: user in record)

    @rule(name=st.sampled_from([*FILES, POSTED]))
    def remove_source(self, name):
        if any(name in holders for holders in self.held.values()):
            self.agent.remove_source(name)
            self.release(name, list(self.held))

    @rule()
    def backup(self):
        self.agent.backup(self.folder / "backup.db", force=True)
        self.saved = deepcopy(self.held)

    @precondition(lambda self: self.saved is not None)
    @rule()
    def restore(self):
        self.agent.restore(self.folder / "backup.db", index=False)
        self.held = deepcopy(self.saved)

    @invariant()
    def matches_the_model(self):
        expected = defaultdict(list)
        for record, holders in self.held.items():
            for holder in holders:
                expected[holder].append(self.shown(record))
        found = {name: sorted(some) for name, some in self.stored().items()}
        assert found == {name: sorted(some) for name, some in expected.items()}

    def stored(self):
        rows, found = self.agent.store.catalogue.rows, defaultdict(list)
        venue_of = {
            row.id: TREES.index(row.name.split()[0]) for row in rows(tables.venues.select())
        }
        further = defaultdict(list)
        for row in rows(tables.holders.select()):
            further[row.held_in, row.key1].append(row.origin)
        for row in rows(tables.venues.select()):
            for origin in (row.origin, *further.pop((tables.venues.name, row.id), ())):
                found[origin].append(("venue", venue_of[row.id]))
        for row in rows(tables.evidence.select()):
            found[row.origin].append(("review", venue_of[row.venue_id], row.user_id, row.text))
        for row in rows(tables.visits.select()):
            found[row.origin].append(("visit", venue_of[row.venue_id], row.user_id, row.time))
        assert not further
        prefix = f"{self.folder}/"
        return defaultdict(list, {name.removeprefix(prefix): some for name, some in found.items()})

    def shown(self, record):
        return record[:4]

    def has(self, venue):
        return ("venue", venue) in self.held

    def id_of(self, venue):
        return next((found.id for found in self.agent.venues(TREES[venue])), "unknown")

    def release(self, name, records):
        for record in records:
            self.held[record].discard(name)
        self.forget(lambda record: not self.held[record])
        self.forget(lambda record: not self.has(record[1]))

    def forget(self, is_gone):
        for record in [record for record in self.held if is_gone(record)]:
            del self.held[record]

    def write(self, name, skipped):
        lines = [self.line(name, row, row == skipped) for row in self.rows[name]]
        with (self.folder / name).open("w", newline="") as file:
            sample = self.line(name, ("", 0, "", "", 0), False)
            csv.writer(file).writerows([sample, *(line.values() for line in lines)])

    def line(self, name, row, is_spoiled):
        venue, turn = row[1], self.spelling[row[1]]
        if name in LISTS:
            listing = {
                "name": "" if is_spoiled else TREES[venue] + " Café" * (turn % 3 == 2),
                "address": f"{venue + 1} Main {'Street' if turn % 2 else 'St'}",
            }
            return listing if name == "plain.csv" else listing | {"id": venue}
        about = {"venue_id": "typo" if is_spoiled else self.id_of(venue), "user_id": row[2]}
        return about | ({"time": row[3]} if name == VISITS else {"text": row[3], "id": row[4]})


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, blank_db, tmp_path):
    if request.param == "sqlite":
        yield shutil.copyfile(blank_db, tmp_path / "t.db")
    elif not programs():
        pytest.skip("PostgreSQL's initdb is not installed")
    else:
        with Postgres() as running:
            yield running.new_database()


def test_nothing_is_lost_or_moved(location, blank_db, tmp_path, server, monkeypatch):
    options = server.settings | {"cache_dir": tmp_path / "caches"}
    with Agent4POI.open(location, create=True, **options) as agent:
        monkeypatch.setattr(agent.index, "fill", lambda *_: None)  # a post would load the embedder
        run_state_machine_as_test(
            lambda: Keeping(agent, tmp_path, blank_db),
            settings=settings(
                max_examples=10,
                phases=[Phase.generate],
                stateful_step_count=25,
                suppress_health_check=list(HealthCheck),
            ),
        )
