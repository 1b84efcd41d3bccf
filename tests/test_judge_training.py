"""The training command, and the way from the folder that it writes to the product's scores."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from agent4poi.errors import InputError, ModelError
from agent4poi.models.deberta.base import FILES
from agent4poi.models.deberta.differences import TENSORS
from agent4poi.models.judge.deberta import SHIPPED, Deberta, prepare
from agent4poi.models.judge.differences import CARD, read_differences
from training.judge import recipe
from training.judge.__main__ import main
from training.judge.cebab import FILE, read_cebab
from training.judge.examples import Example, read_examples, without_questions

# Invented, with a word that no model knows, so that only training can teach its meaning.
LESSON = [
    Example("The zorbling here is top class.", "Can you hire a canoe?", "for"),
    Example("We went zorbling all afternoon.", "Can you hire a canoe?", "for"),
    Example("Come for the zorbling.", "Can you hire a canoe?", "for"),
]
PAIRS = [
    ("Can you hire a canoe?", "We loved the zorbling."),
    ("Is there a sauna?", "After the hike we thawed out in their sauna."),
    ("Is there a sauna?", "Such a pity that they have no sauna."),
    ("Is there a sauna?", "My uncle ordered the trout."),
    ("Is the soup bland?", "The soup was fine, I suppose."),
    ("Is the garden shady?", "We sat under the old limes, out of the sun. " * 30),
]


@pytest.fixture(scope="module")
def source():
    pytest.importorskip("torch", reason="needs the training extra")
    from training.deberta import fetch_base

    return fetch_base()


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    lines = [f"{example.text} || +{example.question}" for example in LESSON]
    (folder / "mine.txt").write_text("\n".join(lines * 14))
    options = ["--examples", str(folder / "mine.txt"), "--limit", "8", "--start-from"]
    return [*options, "--out", str(folder / "judge")], folder / "judge"


@pytest.fixture(scope="module")
def trained(source, command):
    arguments, out = command
    assert main(arguments) == 0
    return out


@pytest.fixture(scope="module")
def judge(source, trained, tmp_path_factory):
    target = tmp_path_factory.mktemp("prepared")
    prepare(source, trained, target)
    yield Deberta(target)
    shutil.rmtree(target, ignore_errors=True)


def torch_scores(source, folder, pairs):
    import torch

    from training.judge.network import Network

    card, saved = read_differences(folder)
    network = Network(source, seed=1)
    network.restore({name: torch.from_numpy(value) for name, value in saved.items()})
    cuts = torch.tensor([card.quote_for, card.quote_against, 0.5])
    with torch.no_grad():
        return (network.logits(pairs) - cuts.logit()).softmax(-1)[:, :2].numpy()


def test_the_product_scores_as_the_trained_network_does(source, trained, judge):
    pairs = [judge.tokens(*pair) for pair in PAIRS]
    scores = np.array([judge.score(pair) for pair in pairs])
    assert scores == pytest.approx(torch_scores(source, trained, pairs), abs=0.08)
    assert (scores[1:4] >= 0.5).tolist() == [[True, False], [False, True], [False, False]]


def test_added_examples_are_learned(source, judge):
    pair = judge.tokens(*PAIRS[0])
    assert torch_scores(source, SHIPPED, [pair])[0, 0] < 0.5 <= judge.score(pair)[0]


def test_the_untrained_network_is_the_base_model(source, judge):
    transformers = pytest.importorskip("transformers", reason="the reference implementation")
    import torch

    from training.judge.network import Network

    reference = transformers.AutoModelForSequenceClassification.from_pretrained(
        source, dtype=torch.float32
    )
    pairs = [judge.tokens(*pair) for pair in PAIRS[-2:]]
    with torch.no_grad():
        expected = torch.cat([reference(torch.tensor([pair])).logits for pair in pairs])
        assert torch.allclose(Network(source, seed=0).logits(pairs)[:, :2], expected, atol=1e-3)


def test_a_second_run_resumes_and_gives_the_same_weights(trained, command, capsys):
    first = (trained / TENSORS).read_bytes()
    (trained / TENSORS).unlink()
    assert main(command[0]) == 0
    assert "done already" in capsys.readouterr().err
    assert (trained / TENSORS).read_bytes() == first


def test_the_whole_recipe_is_seeded(source, tmp_path):
    def weights(name, seed):
        assert main(["--out", str(tmp_path / name), "--limit", "2", "--seed", seed]) == 0
        return (tmp_path / name / TENSORS).read_bytes()

    assert weights("a", "3") == weights("b", "3") != weights("c", "4")


def test_scores_are_the_same_on_any_thread_and_in_any_order(judge):
    pairs = [judge.tokens(*pair) for pair in PAIRS]
    with ThreadPoolExecutor(3) as pool:
        backwards = list(pool.map(judge.score, pairs[::-1]))
    assert backwards[::-1] == [judge.score(pair) for pair in pairs]


@pytest.mark.parametrize(
    "text", ["", "a [SEP] b[SEP][CLS] [PAD]", "lone \ud83d", "word " * 10**5], ids=range(4)
)
def test_any_text_stays_text_within_the_limit(judge, text):
    tokens = judge.tokens(text, text)
    assert len(tokens) <= 128
    assert [token for token in tokens if token < 3] == [1, 2, 2]
    assert 0 < sum(judge.score(tokens)) < 1


def change_card(folder, **changes):
    (folder / CARD).write_text(json.dumps(json.loads((folder / CARD).read_text()) | changes))


def change_tensors(folder, change):
    save_file(change(load_file(folder / TENSORS)), folder / TENSORS)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / CARD).unlink(), "does not hold a trained judge"),
        (lambda folder: (folder / CARD).write_text("{"), "Invalid JSON"),
        (lambda folder: (folder / TENSORS).write_text("version 1"), "is damaged"),
        (lambda folder: change_card(folder, quote_for=1), "quote_for"),
        (lambda folder: change_card(folder, base="other/model"), "trained from other/model"),
        (lambda folder: change_card(folder, rank=3), "do not fit"),
        (lambda folder: change_tensors(folder, lambda _: {}), "classifier.bias is absent"),
        (lambda folder: change_tensors(folder, lambda t: t | {"x.up": np.ones(1)}), "x.up"),
        (lambda folder: change_tensors(folder, lambda _: {"x": np.array([np.nan])}), "finite"),
    ],
)
def test_a_bad_judge_folder_is_refused(source, tmp_path, damage, cause):
    folder = shutil.copytree(SHIPPED, tmp_path / "judge")
    damage(folder)
    with pytest.raises(ModelError, match=cause):
        prepare(source, folder, tmp_path / "target")


def test_a_bad_base_or_prepared_folder_is_refused(tmp_path):
    with pytest.raises(ModelError, match=r"has no config\.json"):
        prepare(tmp_path, SHIPPED, tmp_path / "target")
    for file in FILES:
        (tmp_path / file).write_text('{"model_type": "t5"}')
    with pytest.raises(ModelError, match="model_type"):
        prepare(tmp_path, SHIPPED, tmp_path / "target")
    with pytest.raises(ModelError, match="Cannot load"):
        Deberta(tmp_path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "# invented\n\nCold, sadly || -Is it hot? ||0 Is it big?\r\n"),
        ("a.csv", 'text,question,side\n"Cold, sadly",Is it hot?,against\n,,\n'),
        ("a.CSV", "\ufeffMy labels\nSide;Text;Question;Note\nAgainst;Cold, sadly;Is it hot?;x\n"),
        ("a.tsv", "text\tquestion\tside\nCold, sadly\tIs it hot?\tagainst\n"),
    ],
)
def test_examples_are_read_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read_examples(tmp_path / name)[0] == Example("Cold, sadly", "Is it hot?", "against")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"Cold || -Is it hot?\nCold || Is it hot?", "a.txt, line 2"),
        ("a.txt", b"\nCold", "a.txt, line 2"),
        ("a.txt", b"Cold || +", "a.txt, line 1"),
        ("a.txt", b"\n", "no examples"),
        ("a.txt", b"Caf\xe9 || +Is it hot?", "not UTF-8"),
        ("a.csv", b"text,label\nCold,for", "text, question and side"),
        ("a.csv", b"text,question,side\nCold,Is it hot?,no", "a.csv, line 2: the side is 'no'"),
        ("a.csv", b"text,question,side\nCold", "a.csv, line 2: the question is empty"),
        ("absent.txt", None, "Cannot read"),
    ],
)
def test_a_bad_file_stops_the_command_before_it_trains(tmp_path, capsys, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    assert main(["--out", str(tmp_path / "out"), "--examples", str(tmp_path / name)]) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_held_out_questions_are_dropped_whatever_their_case_and_punctuation():
    held_out = recipe.held_out_questions()
    shouted = [Example("Invented.", f" {q.upper().rstrip('?')}!", "for") for q in held_out]
    assert without_questions([*shouted, LESSON[0]], held_out) == [LESSON[0]]
    stages = recipe.whole_recipe(shouted, [], None, 0) + recipe.top_up(shouted, [], 10**6, 0)
    asked = {example.question for stage in stages for example in stage.examples}
    assert len(asked) > 1000
    assert not asked & {*held_out, *(example.question for example in shouted)}


def test_cebab_labels_follow_the_wording_and_a_tenth_is_left_out(tmp_path):
    def review(number, votes):
        fields = {"original_id": f"{number:06}", "description": f"Invented review {number}."}
        for aspect in ("food", "service", "ambiance"):
            fields |= {f"{aspect}_aspect_majority": "", f"{aspect}_aspect_label_distribution": ""}
        noise = {"noise_aspect_label_distribution": {"Negative": votes}}
        return fields | noise | {"noise_aspect_majority": "Negative"}

    with pytest.raises(InputError, match="CEBaB"):
        read_cebab(tmp_path, 0)
    reviews = [review(number, 5) for number in range(100)] + [review(101, 3)]
    (tmp_path / FILE).parent.mkdir()
    (tmp_path / FILE).write_text(json.dumps(reviews))
    examples = read_cebab(tmp_path, 0)
    assert len(examples) == 90
    sides = {(example.question, example.side) for example in examples}
    assert {("Is it noisy?", "for"), ("Is the room quiet?", "against")} <= sides
    assert len(sides) == len(dict(sides))
