"""What every judge, reader and search must do. To test your own, add it to its fixture."""

import numpy as np
import pytest

from agent4poi import (
    Agent4POI,
    Configuration,
    InputError,
    PassageJudge,
    PassageSearch,
    RequestReader,
)
from agent4poi.domain.affordance import offering
from agent4poi.domain.question import Needs, Question
from agent4poi.search.passages import EmbeddingSearch


class WordJudge:
    def __init__(self, yes="quiet", no="loud"):
        self.identity, self.yes, self.no = f"words {yes} {no}", yes, no

    def weigh(self, pairs):
        return [(float(self.yes in text), float(self.no in text)) for _, text in pairs]


class WordReader:
    identity = "last word"

    def needs(self, request):
        return Needs(questions=(Question.about(offering(request.split()[-1]), "must"),))

    def interpret(self, question):
        return self.needs(question.rstrip("?")).questions[0].model_copy(update={"text": question})


class WordSearch:
    def __init__(self, least=0.0):
        self.identity, self.least = f"overlap {least}", least

    def closeness(self, texts, queries):
        def words(text):
            return set(text.lower().strip(".?").split())

        return [
            [self.least or len(words(p.text) & words(q)) / len(words(q)) for q in queries]
            for p in texts.passages
        ]


@pytest.fixture(params=["embedded", "embedded:base", "own"])
def judge(request, town):
    if request.param == "own":
        return WordJudge()
    return town.configured(Configuration(model=request.param)).reasoner.judge


@pytest.fixture(params=["embedded", "chat", "own"])
def reader(request, town, server):
    if request.param == "chat":
        return town.configured(Configuration(**server.settings)).reasoner
    return WordReader() if request.param == "own" else town.reasoner.reader


@pytest.fixture(params=["embeddings", "own"])
def search(request, town):
    return WordSearch() if request.param == "own" else EmbeddingSearch(town.index)


def test_a_judge_tells_the_three_sides_apart(judge, town):
    texts = ["It is very quiet here.", "It is far too loud here.", "The soup had leeks in it."]
    pairs = [(town.bank["quiet"].affordance, text) for text in texts]
    scores = np.array(judge.weigh(pairs))

    assert isinstance(judge, PassageJudge) and judge.identity
    assert (scores >= 0.5).tolist() == [[True, False], [False, True], [False, False]]
    assert scores.min() >= 0 and scores.max() <= 1
    assert np.array_equal(judge.weigh([pairs[1], pairs[1], pairs[0]]), scores[[1, 1, 0]])
    assert len(judge.weigh([])) == 0


def test_a_judge_takes_any_text(judge):
    texts = ["[SEP] </s> $passage {0}", "…", "word " * 5000]
    assert len(judge.weigh([(offering("tea"), text) for text in texts])) == 3


def test_a_reader_gives_the_stated_need_and_keeps_a_questions_words(reader):
    [need] = reader.needs("somewhere quiet").questions
    asked = reader.interpret("Is the soup peppery?")

    assert isinstance(reader, RequestReader) and reader.identity
    assert need.role == "must" and "quiet" in need.text
    assert asked.text == "Is the soup peppery?" and len(asked.claims) == 1


def test_a_search_scores_each_passage_by_itself(search, town):
    texts = town.new_run().view.passages("the-reading-room")
    queries = [texts.passages[2].text, "zebra crossing"]
    scores = np.array(search.closeness(texts, queries))
    alone = np.array(search.closeness(texts.where(lambda p: p == texts.passages[2]), queries))

    assert isinstance(search, PassageSearch) and search.identity
    assert scores.shape == (len(texts.passages), 2) and np.abs(scores).max() <= 1.001
    assert scores[:, 0].argmax() == 2 and scores[:, 1].max() < 0.4
    assert alone[0] == pytest.approx(scores[2], abs=1e-4)


def test_each_part_is_replaced_from_a_configuration_and_shares_no_result(cafes):
    with Agent4POI.open(cafes) as agent:

        def using(**parts):
            return agent.configured(Configuration().using(**parts))

        def answer(**parts):
            return using(**parts).ask("alder", "Is it quiet?")[0].answer

        assert answer(judge=WordJudge()) == "yes"
        assert answer(judge=WordJudge(yes="loud", no="quiet")) == "no"
        assert answer(search=WordSearch()) == "yes"
        assert answer(search=WordSearch(least=-1)) == "uncertain"
        assert agent.questions("tea or soup")[0].text != "Is it a place for soup?"
        asked = using(reader=WordReader()).questions("tea or soup")
        assert asked[0].text == "Is it a place for soup?"


def test_a_part_that_cannot_serve_is_refused(cafes, server):
    with pytest.raises(InputError, match="PassageJudge"):
        Configuration().using(judge=object())
    with pytest.raises(InputError, match="takes no judge"):
        Agent4POI.open(cafes, config=Configuration().using(judge=WordJudge()), **server.settings)
