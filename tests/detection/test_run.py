"""From files to a corpus: what is counted, what is written, and what is said."""

import bz2
import io
import json
import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.corpus import corpus_names, open_corpus
from analytics.detection.run import detect_files
from analytics.files.passages import context_of
from analytics.mentions import credit_span

pytestmark = pytest.mark.usefixtures("empty_home")
# Nine words each.
HAVAS = "PARIS, 5 avril. (Havas) La Chambre a siégé hier."
PLAIN = "Le conseil communal a siégé hier soir sans incident."


def save(path, *rows):
    usual = {"newspaper": "Le Phare", "date": "1931-04-05", "text": HAVAS}
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(usual | row) + "\n" for row in rows), encoding="utf-8")
    return path


def coverage(corpus):
    table = corpus.sql("SELECT month, issues, items, words, withheld FROM coverage ORDER BY newspaper, year, month")
    return [tuple(None if pd.isna(cell) else cell for cell in row) for row in table.itertuples(index=False)]


def test_the_command_lists_credits_with_offsets_into_the_text_as_given(wireatlas, tmp_path):
    text = "  🗞 é\r\n" + HAVAS
    result = wireatlas("detect", save(tmp_path / "a.jsonl", {"id": "007", "text": text}, {"id": "8", "text": PLAIN}))
    header, row = result.stdout.splitlines()
    assert header == "article_id,newspaper,date,agency,surface,start,end,confidence"
    start = text.index("Havas")
    assert row.startswith(f"007,Le Phare,1931-04-05,Havas,Havas,{start},{start + 5},")
    assert "Found 1 credit in 2 articles" in result.stderr
    assert corpus_names() == []


def test_coverage_counts_each_issue_and_article_once(tmp_path):
    save(tmp_path / "in" / "a.jsonl", {"id": "1"}, {"id": "2", "text": PLAIN}, {"id": "3", "text": " "})
    save(
        tmp_path / "in" / "b.jsonl",
        {"id": "1", "newspaper": "LE PHARE"},  # repeated
        {"id": "4", "type": "advertisement"},  # words, but no article and no credit
        {"id": "5", "date": "1931-04-06"},  # a second issue
        {"id": "6", "date": "1931-04-07", "text": "[Copyright restricted]"},  # no issue that could hold a credit
        {"id": "7", "date": "1931-05"},  # no day, so no count of issues
    )
    report = detect_files([tmp_path / "in"], "phare")
    assert coverage(report.corpus) == [(4, 2, 3, 36, 1), (5, None, 1, 9, 0)]
    assert (report.mentions, report.repeated, report.advertisements, report.empty) == (3, 1, 1, 1)
    assert report.corpus.sql("SELECT sum(articles) AS n FROM articles_by_year")["n"].item() == 3
    assert detect_files([tmp_path / "in"], advertisements=True).mentions == 4


def test_ids_that_start_again_in_each_file_are_different_articles(tmp_path):
    files = [save(tmp_path / f"{day}.jsonl", {"id": "1", "date": f"1931-04-0{day}"}) for day in (1, 2)]
    corpus = detect_files(files, "phare").corpus
    assert corpus.sql("SELECT sum(articles) AS n FROM articles_by_year")["n"].item() == 2


def test_an_article_keeps_its_text_id_and_key_whatever_else_is_read(tmp_path):
    other = save(tmp_path / "in" / "a.jsonl", {"id": "1", "text": HAVAS + " Suite."}, {"id": "2", "text": PLAIN})
    own = save(tmp_path / "in" / "b.jsonl", {"id": "1"})
    alone, both = (detect_files(paths, name).corpus for name, paths in (("alone", [own]), ("both", [other, own])))
    query = "FROM articles JOIN mentions m USING (article_id, article_key, source_file) WHERE source_file = 'b.jsonl'"
    assert alone.sql(query).equals(both.sql(query))
    assert both.sql(query)[["article_id", "day", "text"]].to_numpy().tolist() == [["1", 5, HAVAS]]
    # The two articles “1” are of the same day, and the issue that the files share counts once.
    assert both.sql("SELECT sum(articles) AS n FROM articles_by_year")["n"].item() == 2
    by_file = both.sql("SELECT source_file, issues, items FROM coverage_by_source ORDER BY ALL")
    assert by_file.to_numpy().tolist() == [["a.jsonl", 1, 2], ["b.jsonl", 0, 1]]


def test_a_copy_with_text_replaces_a_withheld_one(tmp_path):
    code = {"id": "LP-1931-04-05-a-i0001"}
    file = save(tmp_path / "a.jsonl", code | {"text": "[Copyright restricted]"}, code, code | {"text": HAVAS + " !"})
    assert coverage(detect_files([file], "phare").corpus) == [(4, 1, 1, 9, 0)]


def test_text_without_credits_still_makes_a_corpus(tmp_path):
    out = tmp_path / "out.csv"
    report = detect_files([save(tmp_path / "a.jsonl", {"text": PLAIN})], "phare", out=out)
    assert coverage(report.corpus) == [(4, 1, 1, 9, 0)]
    assert pd.read_csv(out).shape == (0, 8)


def test_undated_articles_are_listed_but_stay_out_of_the_corpus(wireatlas, tmp_path):
    file = save(tmp_path / "a.jsonl", {"id": "1"}, {"id": "2", "date": ""})
    result = wireatlas("detect", file, "--name", "phare", "--out", tmp_path / "out.xlsx")
    assert "1 article without a date, such as “2”" in result.stderr
    assert len(pd.read_excel(tmp_path / "out.xlsx", engine="openpyxl")) == 2
    assert coverage(open_corpus("phare")) == [(4, 1, 1, 9, 0)]


def test_lists_add_agencies_and_describe_newspapers(wireatlas, tmp_path):
    file = save(tmp_path / "a.jsonl", {"newspaper": "LP", "text": HAVAS.replace("Havas", "Norpress")})
    (tmp_path / "agencies.csv").write_text("Agence;Spellings;Founded\nNordique;Norpress;1920\n")
    (tmp_path / "titles.csv").write_text("newspaper,title,country,language\nlp,Le Phare,Suisse,français\n", "utf-8")
    lists = ["--agencies", tmp_path / "agencies.csv", "--newspapers", tmp_path / "titles.csv"]
    assert wireatlas("detect", file, "--name", "phare", *lists).exit_code == 0
    corpus = open_corpus("phare")
    assert corpus.sql("SELECT agency, founded FROM agencies").to_numpy().tolist() == [["Nordique", 1920]]
    assert corpus.newspapers.loc["LP", ["title", "country", "language"]].tolist() == ["Le Phare", "CH", "fr"]


def test_unreadable_files_are_reported_and_the_rest_is_read(wireatlas, tmp_path):
    good = save(tmp_path / "in" / "good.jsonl", {})
    damaged = {
        "cut.jsonl.bz2": bz2.compress(good.read_bytes())[:60],
        "a.zip": b"PK\x03\x04..",
        "b.xml": b"",
        "c.csv": b"",
    }
    for name, content in damaged.items():
        (tmp_path / "in" / name).write_bytes(content)
    result = wireatlas("detect", tmp_path / "in")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 2)
    assert all(f"in/{name} " in result.stderr for name in damaged)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["absent.csv"], "There is no file or folder"),
        (["scan.jpg"], "holds no text that can be read"),
        (["1.txt", "--name", "new"], "1 article without a date"),
        (["a.jsonl", "--name", "taken"], "already a corpus"),
        (["a.jsonl", "--name", "../up", "--replace"], "cannot name a corpus"),
        (["a.jsonl", "--out", "absent/out.csv"], "cannot be written"),
        (["1.txt", "--out", "1.txt"], "one of the files to read"),
        (["a.jsonl", "--date", "soon"], "is not a date"),
        (["a.jsonl", "--agencies", "1.txt"], "agenc"),
        (["unsure.jsonl", "--workers", "2"], "--date-order dmy or --date-order mdy"),
    ],
)
def test_bad_input_gets_one_message(wireatlas, make_corpus, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    make_corpus("taken", counts=[("A", 1930, "Havas", 1)])
    save(tmp_path / "a.jsonl", {})
    save(tmp_path / "unsure.jsonl", {"date": "03/04/1931"})
    for name in ("1.txt", "scan.jpg"):
        (tmp_path / name).write_text(HAVAS, encoding="utf-8")
    result = wireatlas("detect", *words)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert cause in result.stderr
    assert (tmp_path / "1.txt").read_text(encoding="utf-8") == HAVAS


def test_an_earlier_list_in_the_folder_is_not_read_and_ids_stay_text(tmp_path):
    save(tmp_path / "in" / "a.jsonl", {"id": "=1+1\ud800"})
    for _ in range(2):
        assert detect_files([tmp_path / "in"], out=tmp_path / "in" / "out.csv").problems == []
    assert pd.read_csv(tmp_path / "in" / "out.csv")["article_id"].tolist() == ["'=1+1?"]


@given(st.text("ap (\n", max_size=300), st.sampled_from(["ap", "aa", "a p", "apa"]), st.text("ap )", max_size=300))
def test_the_first_occurrence_in_a_context_is_the_credit(before, surface, after):
    class Marked(str):
        def __getitem__(self, window):
            cut.append(window)
            return str(self)[window]

    cut = []
    text, start = Marked(before + surface + after), len(before)
    context = context_of(text, start, start + len(surface))
    # A credit that is a word is sought as one, so that the “ats” of “résultats” need not be cut away.
    is_word = not (before[-1:].isalpha() or after[:1].isalpha())
    found = credit_span(context, surface)[0] if is_word else context.index(surface)
    assert found == len(str(text)[cut[-1].start : start].lstrip())


def test_l_impartial_becomes_a_corpus_with_its_credits(shared):
    folder, out = shared / "articles" / "impartial-1982", io.BytesIO()
    corpus = detect_files([folder], "impartial", out=out).corpus
    articles = [
        json.loads(line) for path in folder.iterdir() for line in bz2.decompress(path.read_bytes()).splitlines()
    ]
    found = pd.read_csv(io.BytesIO(out.getvalue())).set_index(["article_id", "start"])["agency"].to_dict()
    for pattern, agency, printed in ((r"\(ats", "ATS-SDA", 587), (r"\(ap\b", "AP", 178)):
        places = [(a["id"], match.start() + 1) for a in articles for match in re.finditer(pattern, a["text"])]
        assert len(places) == printed
        assert sum(found.get(place) == agency for place in places) >= 0.99 * printed
    totals = corpus.sql("SELECT sum(issues), sum(words) FROM coverage").iloc[0].tolist()
    assert totals == [40, sum(any(map(str.isalnum, word)) for a in articles for word in a["text"].split())]
