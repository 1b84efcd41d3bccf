"""A catalogue that is filled from files written on the spot."""

import json
import shutil

import pytest

from agent4poi import Table
from agent4poi.admin import CatalogueAdmin


class Town:
    def __init__(self, agent, folder):
        self.agent, self.folder = agent, folder

    def load(self, kind, content, file=None, **options):
        """Text is a CSV file with ` / ` between its lines. Anything else is saved as JSON."""
        is_text = isinstance(content, str)
        path = self.folder / (file or f"{kind}.{'csv' if is_text else 'json'}")
        text = content.replace(" / ", "\n") + "\n" if is_text else json.dumps(content)
        path.write_text(text, encoding="utf-8")
        return self.agent.load(Table(kind, path), index=False, **options)

    def one(self, content, file=None):
        """The first venue by name that it gives, and what the report remarks."""
        report = self.load("venues", content, file)
        return self.agent.venues()[0], said(report)

    def names(self):
        return [venue.name for venue in self.agent.venues()]

    def evidence(self, venue):
        return self.agent.store.catalogue.evidence(self.agent.venue(venue).id)

    def texts(self, venue):
        return sorted(item.text for item in self.evidence(venue))

    def counts(self):
        return self.agent.store.catalogue.counts()


def said(report):
    return " ".join(map(str, (*report.skipped, *report.notes)))


@pytest.fixture(scope="session")
def blank_db(tmp_path_factory):
    """Copying it is quicker than running the migrations."""
    path = tmp_path_factory.mktemp("blank") / "blank.db"
    CatalogueAdmin.open(path, create=True).close()
    return path


@pytest.fixture
def own(blank_db, tmp_path):
    shutil.copytree(f"{blank_db}.cache", tmp_path / "t.db.cache")
    with CatalogueAdmin.open(shutil.copyfile(blank_db, tmp_path / "t.db")) as agent:
        yield Town(agent, tmp_path)
