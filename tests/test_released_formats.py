"""A corpus stored by an earlier release opens whole. The folders in tests/released are never rewritten."""

import shutil
from pathlib import Path

import pytest

from analytics.corpus import Selection, open_corpus
from analytics.corpus.description import FORMAT_VERSION
from analytics.mentions import mentions
from analytics.trends import article_share, trends


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_opens_whole(empty_home, version):
    """Each holds three invented mentions in two of 10 articles, with 1,000 words, in May 1940."""
    shutil.copytree(Path(__file__).parent / "released" / f"format-{version}", empty_home / "old")
    corpus, kept = open_corpus("old"), Selection(keep_implausible=True)
    row = trends(corpus, by="month", split="newspaper").iloc[0]
    assert (row["period"], row["title"], row["mentions"], row["per_million_words"]) == ("1940-05", "L’Écho", 2, 2000)
    assert article_share(corpus, kept)["share"].tolist() == [0.2]
    assert mentions(corpus, kept)["context"].tolist() == ["(Havas, Reuter)", "(Havas, Reuter)", "(dpa)"]
