"""Files that share mentions or a name lose nothing when one of them comes or goes."""

from itertools import permutations

import pytest

from analytics.corpus import open_corpus
from analytics.corpus.growing import remove_source

pytestmark = pytest.mark.usefixtures("empty_home")
FORMS = {
    "offsets": ("article_id,agency,start,end\n", "A-1940-05-10-a-i000{},Havas,3,8\n", 1),
    "whole articles": ("uid,newsagencies_mentioned\n", "A-1940-05-10-a-i000{},Havas|Havas|Reuters\n", 3),
}
ARTICLES = {"a.csv": [1, 2], "b.csv": [2, 2, 3], "c.csv": [2]}
COUNTS = "Newspaper,Year,Agency,Mentions\n"


def total(name="mine"):
    return open_corpus(name).sql("SELECT sum(mentions) AS n FROM counts")["n"][0]


@pytest.fixture
def put(wireatlas, tmp_path):
    def run(files, *options):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return wireatlas("import", *(tmp_path / name for name in files), "--name", "mine", *options)

    return run


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("order", list(permutations(ARTICLES, 2))[:3])
def test_a_mention_in_several_files_stays_until_the_last_goes(put, form, order):
    header, row, each = FORMS[form]
    put({name: header + "".join(map(row.format, held)) for name, held in ARTICLES.items()})
    assert total() == 3 * each
    left = dict(ARTICLES)
    for name in order:
        remove_source("mine", name)
        del left[name]
        assert total() == each * len({article for held in left.values() for article in held})


@pytest.mark.parametrize(("corrected", "articles"), [([1], 3), ([2], 2), ([1, 2, 4], 4)])
def test_a_shared_mention_counts_once_after_a_correction(put, corrected, articles):
    header, row, _ = FORMS["offsets"]
    put({name: header + "".join(map(row.format, held)) for name, held in ARTICLES.items()})
    assert put({"a.csv": header + "".join(map(row.format, corrected))}, "--add").exit_code == 0
    assert total() == articles


@pytest.mark.parametrize("row", ["Le Phare,1945,Havas,5", "Der Bund,1944,Havas,5"])
def test_a_file_that_shares_only_its_name_replaces_nothing_unasked(put, row):
    put({"counts.csv": f"{COUNTS}Le Phare,1944,Havas,7"})
    assert "rename the new file" in put({"counts.csv": COUNTS + row}, "--add").stderr
    assert total() == 7
    put({"counts.csv": COUNTS + row}, "--add", "--overlap", "new")
    assert total() == 5
