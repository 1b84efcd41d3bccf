"""Do paraphrases share their questions, and do different needs keep theirs apart?"""

from argparse import ArgumentParser
from pathlib import Path

from agent4poi.sources.files import read_json_lines
from agent4poi.sources.sample import sample_town
from benchmarks.scratch import scratch_agent

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--model", default="embedded")
    parser.add_argument("--errors", action="store_true", help="print the pairs that go wrong")
    arguments = parser.parse_args()

    shared: dict[bool, list[bool]] = {True: [], False: []}
    with scratch_agent(sample_town, arguments.model) as agent:
        for _, pair in read_json_lines(arguments.file):
            a, b = (agent.questions(pair[side]) for side in "ab")
            shares = {q.text for q in a} == {q.text for q in b}
            shared[pair["same"]].append(shares)
            if arguments.errors and shares != pair["same"]:
                for side, questions in zip("ab", (a, b), strict=True):
                    print(f"{side}: {pair[side]} -> {[q.label for q in questions if q.stated]}")
    for same, name in ((True, "Paraphrases"), (False, "Different needs")):
        print(f"{name} that share their questions: {sum(shared[same])} of {len(shared[same])}")
