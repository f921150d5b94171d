from pathlib import Path

import pytest

from analytics.studies.store import Studies

TEXT = "PARIS 5 avril. (Havas) " + "La Chambre a siégé hier. " * 20 + "Sous licence."


@pytest.fixture
def small(empty_home, make_corpus):
    """Store the corpus “mine”, in which A credits Havas so many times in 1931."""

    def store(havas=30, name="mine"):
        counts = [("A", 1930, "Havas", 10), ("A", 1931, "Havas", havas), ("B", 1931, "Reuters", 5)]
        return make_corpus(name, counts=counts)

    store()
    return store


@pytest.fixture
def studies(small):
    return Studies("mine")


@pytest.fixture
def article(empty_home, wireatlas, tmp_path, monkeypatch):
    """The key of the one article in the corpus “texts”."""
    from analytics.corpus import open_corpus
    from analytics.search.index import build_index

    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text(f"newspaper,date,text\nA,1931-04-05,{TEXT}\n", encoding="utf-8")
    wireatlas("detect", "a.csv", "--name", "texts")
    build_index(corpus := open_corpus("texts"))
    return str(corpus.sql("SELECT article_key FROM articles").iat[0, 0])
