import pytest

from analytics.detection.detector import Detector
from analytics.detection.model import confidence, shipped_weights, trained_on
from analytics.detection.training import checks, english
from analytics.detection.training.articles import articles
from analytics.detection.training.examples import dev_documents, examples, model_labels
from analytics.detection.training.fitting import fit


@pytest.fixture(scope="module")
def texts(shared):
    return list(articles(shared))


def test_the_script_gives_the_shipped_model(shared, texts):
    known = examples(dev_documents(shared), texts)
    fresh = fit(known)
    assert max(abs(confidence(e.features, fresh) - confidence(e.features, shipped_weights())) for e in known) < 0.05


def test_held_back_articles_are_unseen_and_score_well(texts):
    assert trained_on().isdisjoint(article.id for article in texts if article.held_back)
    assert checks.held_back(texts, shipped_weights())["f1"].min() > 0.9


def test_held_back_english_pages_score_well(shared):
    assert all(map(english.is_held_back, model_labels("english_labels.csv")))
    scores = english.held_back_score(english.pages(shared), Detector()).iloc[0]
    assert scores["precision"] >= 0.95
    assert scores["recall"] >= 0.85


def test_misprints_are_counted_from_bylines():
    page = "(By Assoclated Press.)\nRENO, May 2. The mill at the foot of the hill has burned.\n"
    counts = english.count_misprints([page * 40] * 2)
    assert (counts["i", "l"], counts["i", "i"], counts["s", "s"]) == (2, 0, 8)
