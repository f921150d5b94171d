"""The switch for inferred agencies: off by default, and never mixed silently with what was printed."""

import io

import pandas as pd
import pytest

from analytics.exports.tables import plain_table
from analytics.views import chart_at, visit
from tests.stories.press import corpus_of, item, prose

# A credits Havas 30 times. B prints all those texts, and credits 4.
ITEMS = [
    item(f"{title}{n}", title, n, prose(n), "Havas" * (title == "A" or n < 4)) for n in range(30) for title in "AB"
]


@pytest.fixture(scope="module", autouse=True)
def press(tmp_path_factory):
    return corpus_of(tmp_path_factory.mktemp("press"), ITEMS, "copied", replace=True)


@pytest.mark.parametrize(
    "view",
    ["trends?measure=count", "trends?by=day&split=newspaper", "trends?genre=news&role=signs&split=none", "agencies?",
     "agencies?view=one", "newspapers?", "newspapers?view=two", "network?threshold=1"],
)  # fmt: skip
def test_every_page_tells_the_inferred_part(view):
    off, on = (chart_at(f"{view}&corpus=copied{switch}") for switch in ("", "&inferred=on"))
    assert "inferred_mentions" not in off.table and "inferred" not in off.scope + off.note
    assert (on.table["mentions"] - on.table["inferred_mentions"]).sum() == off.table["mentions"].sum()
    assert "genre" in view or (off.table["mentions"].sum(), on.table["inferred_mentions"].sum()) == (34, 26)
    assert "lower bound" in on.scope and "inferred" in on.note and "Of these, inferred" in plain_table(on)


def test_the_inferred_part_is_striped_or_dashed():
    bars = chart_at("trends?corpus=copied&measure=count&by=year&inferred=on").drawing["data"]
    assert [(bar["y"], "pattern" in bar["marker"]) for bar in bars[:2]] == [([34], False), ([26], True)]
    lines = chart_at("network?corpus=copied&inferred=on").drawing["data"]
    assert sorted(line["line"]["dash"] == "solid" for line in lines if "dash" in line.get("line", ())) == [False, True]
    assert "Too few" in visit("trends?corpus=copied&inferred=on")[1][-1].text


def test_the_command_has_the_same_switch(wireatlas):
    table = pd.read_csv(io.StringIO(wireatlas("table", "newspapers", "--corpus", "copied", "--inferred").stdout))
    assert table[["newspaper", "mentions", "inferred_mentions"]].to_numpy().tolist() == [["A", 30, 0], ["B", 30, 26]]


def test_a_corpus_without_dispatches_has_no_switch(impresso):
    assert "inferred" not in [control.name for row in visit("trends?corpus=impresso")[0].rows for control in row]
