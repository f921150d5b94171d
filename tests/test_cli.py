import io
import subprocess
import sys

import pandas as pd
import pytest

from analytics.analyses import ANALYSES
from analytics.corpus import Selection, corpus_names
from analytics.trends import trends


def test_table_equals_the_library(impresso, wireatlas):
    result = wireatlas("table", "trends", "--country", "lu", "--decade", "1940", "--split", "newspaper")
    expected = trends(impresso, Selection(countries="LU", years=(1940, 1949)), split="newspaper")
    pd.testing.assert_frame_equal(
        pd.read_csv(io.StringIO(result.stdout)).fillna({"caution": ""}), expected, check_dtype=False
    )
    assert "set aside" in result.stderr


@pytest.mark.parametrize("kind", ANALYSES)
def test_every_simulated_table_says_so(example, wireatlas, kind):
    result = wireatlas("table", kind, "--corpus", "example", *["--groups", "second-world-war"] * (kind == "balance"))
    assert set(pd.read_csv(io.StringIO(result.stdout))["data"]) == {"Simulated"}


def test_table_as_a_workbook(example, wireatlas, tmp_path):
    wireatlas("table", "lifecycles", "--corpus", "example", "--agency", "Havas", "--out", tmp_path / "a.xlsx")
    assert pd.read_excel(tmp_path / "a.xlsx", engine="openpyxl")[["agency", "founded"]].to_numpy().tolist() == [
        ["Havas", 1835]
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--corpus nowhere", "no corpus named “nowhere”"),
        ("--corpus ../x", "cannot name a corpus"),
        ("--country XX", "no country “XX”"),
        ("--years 1700-1710", "runs from 1850 to 2000"),
        ("--years 1950-1940", "backwards"),
        ("--years 1940 --decade 1940", "not both"),
        ("--country LU --newspaper aubrenne", "Nothing is digitised"),
        ("--by hour", "'hour' is not one of"),
        ("--out no/such/folder.csv", "cannot be written"),
        ("--out table.pdf", "not as .pdf"),
    ],
)
def test_bad_input_names_its_cause(example, wireatlas, options, cause):
    result = wireatlas("table", "trends", "--corpus", "example", *options.split())
    assert result.exit_code != 0 and cause in result.stderr and result.stdout == ""


def test_example_never_replaces_real_data(empty_home, make_corpus, wireatlas):
    make_corpus("mine", counts=[("A", 1940, "Havas", 7)])
    assert "already a corpus" in wireatlas("example", "--name", "mine", "--mentions", 100).stderr
    assert wireatlas("corpora").stdout == "mine: 7 mentions in 1 newspaper, 1940\n"


def test_removal_asks_first(empty_home, make_corpus, wireatlas):
    make_corpus("mine", counts=[("A", 1940, "Havas", 7)])
    wireatlas("corpora", "remove", "mine", input="n\n")
    assert corpus_names() == ["mine"]
    wireatlas("corpora", "remove", "mine", input="y\n")
    assert corpus_names() == []


def test_help_loads_nothing_heavy():
    check = "import sys, analytics.cli; print({'pandas', 'duckdb', 'streamlit', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
