import pytest

from analytics.sources.articles.article import Article, Problem
from analytics.sources.articles.listing import read_articles
from analytics.sources.choices import Choices


@pytest.fixture
def put(tmp_path):
    """Write a file under the folder `files`, whose name says nothing of a newspaper or a date."""

    def write(name, content):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(tmp_path):
    """The articles and the problems of some paths; by default of the folder `files`."""

    def run(*paths, date_order=None, **choices):
        found = list(read_articles(paths or [tmp_path / "files"], Choices(date_order=date_order).typed(**choices)))
        articles = [article for article in found if isinstance(article, Article)]
        return articles, [problem.message for problem in found if isinstance(problem, Problem)]

    return run
