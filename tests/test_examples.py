"""Every example, and every program in the README and the guides."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import httpx
import pytest

from tests import first_steps, readme, reference, tutorial
from tests.services import running

ROOT = Path(__file__).parent.parent
PRINTS = {
    "change_a_node": r"Scores: .*The Daily Grindstone",
    "conversation": r"cheaper: .*not that one: .*The Reading Room is closed then",
    "langchain_agent": r"(> [^\n]+\n[^\n]+Fits[^\n]+\n){4}",
    "mcp_client": r"find_venues.*Fits: ",
    "outing_agent": r"find_venues.*compare_venues: Give.*plan_outing.*19:00 Samphire.*then",
    "rerank": r"^Hush .*\nNook .*\nRoar ",
    "streaming": r"answer \[.*uncertain .*\(2026-09\) says no",
    "subgraph": r"lunch Samphire .*dinner \w+",
}
# Configurations print nothing: tests/test_configuration.py and the tutorial run them.
CONFIGURATIONS = ("accessibility", "any_objection")
PROGRAMS = [path for path in sorted(ROOT.glob("examples/*.py")) if path.stem not in CONFIGURATIONS]
PAGES = [
    "README.md",
    *(
        f"docs/{name}.md"
        for name in ("usage", "requests", "outings", "hosting", "steps", "importing")
    ),
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_an_example_runs(path, capfd, monkeypatch):
    monkeypatch.setattr(sys, "argv", [str(path)])
    runpy.run_path(str(path), run_name="__main__")
    assert re.search(PRINTS[path.stem], capfd.readouterr().out, re.S)


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_programs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    programs, names = blocks(page, "python"), {}
    assert programs
    for program in programs:
        exec(program, names)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/outings.md", "docs/requests.md", "docs/steps.md"]
)
def test_a_pages_commands_on_the_sample_town_run(page, cli, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if "--demo" in line]
    assert commands
    for _, *arguments in commands:
        if arguments[0] not in ("serve", "chat"):
            assert cli(*arguments).code == 0


def test_the_ranker_in_the_docs_is_evaluated(evaluate, tmp_path):
    [program] = blocks("docs/next-visits.md", "python")
    (tmp_path / "mine.py").write_text(program)
    name = re.search(r"class (\w+)", program)[1]
    systems = evaluate(f"mine.py:{name},random").json["systems"]
    assert systems[f"mine.py:{name}"]["ndcg@10"] > systems["random"]["ndcg@10"]


def test_the_reference_is_what_the_code_gives():
    assert reference.PAGE.read_text("utf-8") == reference.reference(), "python -m tests.reference"


@pytest.mark.skipif(sys.platform == "win32", reason="the tutorial uses grep")
def test_the_tutorials_output_is_true(tmp_path):
    shown, real = tutorial.PAGE.read_text("utf-8"), tutorial.followed(tmp_path)
    assert tutorial.steady(shown) == tutorial.steady(real), "python -m tests.tutorial"


def test_the_readmes_output_is_true():
    shown, real = readme.PAGE.read_text("utf-8"), readme.followed()
    assert re.findall(r"^\$ agent4poi (\w+)", shown, re.M) == ["recommend", "profile", "plan"]
    assert readme.steady(shown) == readme.steady(real), "python -m tests.readme"


def test_the_first_steps_lead_from_files_to_the_page(tmp_path):
    shown, real = first_steps.PAGE.read_text("utf-8"), first_steps.followed(tmp_path)
    assert readme.steady(shown) == readme.steady(real), "python -m tests.first_steps"
    with running("serve", "--db", tmp_path / "agent4poi.db") as url:
        assert "<title>" in httpx.get(f"{url}?request=a+quiet+cafe", trust_env=False).text
        asked = httpx.post(
            httpx.URL(url).join("recommend"),
            json={"request": "a quiet cafe"},
            trust_env=False,
            timeout=120,
        )
    assert [result["venue"]["id"] for result in asked.json()["results"]] == ["fern"]
