import pytest

from analytics.detection.model import confidence, shipped_weights, trained_on
from analytics.detection.training import checks
from analytics.detection.training.articles import articles
from analytics.detection.training.examples import dev_documents, examples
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
