"""An edit to a step reruns that step, those whose inputs then change, and no other."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import agent4poi

STEPS = "nodes/steps"
LATER = {"synthesize", "verdict"}
READERS = {"visual", "reviews", "metadata"}
SEARCHING = {"visual", "reviews", "synthesize"}
EVERY = {"questions", *READERS, *LATER}
RULES = f"{STEPS}/synthesize/conclusions.yaml"
# The reasoner, the file, the text to replace (None appends), the new text, and what reruns.
EDITS = [
    ("chat", f"{STEPS}/evidence/visual.py", None, "EDITED = 1", {"visual"}),
    ("chat", f"{STEPS}/evidence/reviews.py", None, "EDITED = 1", {"reviews"}),
    ("chat", f"{STEPS}/metadata/chat.py", None, "EDITED = 1", {"metadata"}),
    ("chat", f"{STEPS}/synthesize/chat.py", None, "EDITED = 1", {"synthesize"}),
    ("chat", f"{STEPS}/verdict/chat.py", None, "EDITED = 1", {"verdict"}),
    *(
        ("chat", f"prompts/{step}.txt", "\n---\n", "\nBe careful.\n---\n", {step})
        for step in ("visual", "reviews", "metadata", "synthesize", "verdict")
    ),
    ("chat", f"{STEPS}/citing.py", '"strong": 0.9', '"strong": 0.8', READERS | LATER),
    ("chat", f"{STEPS}/synthesize/embedded.py", None, "EDITED = 1", set()),
    ("chat", RULES, "so come early if", "so hurry if", {"synthesize"}),
    ("embedded", f"{STEPS}/evidence/embedded.py", None, "EDITED = 1", {"visual", "reviews"}),
    ("embedded", f"{STEPS}/metadata/embedded.py", None, "EDITED = 1", {"metadata"}),
    ("embedded", f"{STEPS}/synthesize/advice.py", None, "EDITED = 1", {"synthesize"}),
    ("embedded", RULES, "so come early if", "so hurry if", {"synthesize"}),
    ("embedded", f"{STEPS}/verdict/embedded.py", None, "_PRIOR_PASSAGES = 9", {"verdict"}),
    ("embedded", f"{STEPS}/verdict/decide.py", None, "COMMIT = 0.75", {"verdict"}),
    ("embedded", f"{STEPS}/weighing.py", None, "QUOTABLE = 0.55", SEARCHING | LATER),
    ("embedded", "search/passages.py", None, "RECENT_REVIEWS = 10", SEARCHING),
    ("embedded", "bank/rules.py", None, "_DOUBT = 0.35", EVERY - {"verdict"}),
    ("chat", "domain/calibration.py", None, "EDITED = 1", {"verdict"}),
    ("embedded", "models/judge/pairs.py", None, "MAX_TOKENS = 100", EVERY - {"verdict"}),
    ("embedded", "domain/findings.py", None, "EDITED = 1", EVERY),
]  # fmt: skip


def computed(answer):
    return {step for step, counts in answer["usage"]["steps"].items() if counts["computed"]}


@pytest.mark.parametrize(
    ("reasoner", "file", "old", "new", "reruns"), EDITS, ids=[f"{e[0]}-{e[1]}" for e in EDITS]
)
def test_an_edit_reruns_what_it_can_change(
    cli, cafes, server, tmp_path, reasoner, file, old, new, reruns
):
    options = server.options if reasoner == "chat" else []
    arguments = ["recommend", "quiet", "--db", cafes, "--json", *options]
    assert computed(cli(*arguments).json) == EVERY
    copy = shutil.copytree(
        Path(agent4poi.__file__).parent,
        tmp_path / "edited" / "agent4poi",
    )
    text = (copy / file).read_text("utf-8")
    assert old is None or old in text
    (copy / file).write_text(text.replace(old, new) if old else f"{text}\n{new}\n", "utf-8")

    command = [sys.executable, "-m", "agent4poi", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=copy.parent)

    assert done.returncode == 0, done.stderr
    assert computed(json.loads(done.stdout)) == reruns
