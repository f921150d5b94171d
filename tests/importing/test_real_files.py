"""The files that historians really get, against counts made without the importer."""

import csv
import gzip
import json
from collections import Counter

import pytest

from analytics.errors import SourceError


def by_agency(corpus):
    return dict(corpus.sql("SELECT agency, count(*) FROM mentions GROUP BY agency").values.tolist())


def test_the_studys_mention_table(shared, draft, imported):
    path = shared / "formats/impresso-csv/mention-table.csv"
    with path.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["entity"].startswith("org.")]
    stored = imported(path).sql("SELECT article_id, agency, year, start, surface FROM mentions").values.tolist()
    assert len(stored) == 70
    assert sorted(stored) == sorted(
        [row["article"], row["agency"], int(row["year"]), int(row["lArticleOffset"]), row["surface"]] for row in rows
    )
    assert draft(path).report.causes == {"an article’s author, not an agency": 10}


def test_the_impresso_apps_export(shared, imported, draft, tmp_path):
    path = shared / "formats/impresso-csv/export-2025.csv"
    with path.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file.readlines()[4:], delimiter=";"))
    strings = [name for row in rows for name in row["newsagencies_mentioned"].split("|") if name]
    havas = sum("Havas" in name for name in strings)
    assert by_agency(imported(path)) == {"Havas": havas, "unk": len(strings) - havas}
    # Two searches that find the same articles.
    (tmp_path / "again.csv").write_bytes(path.read_bytes())
    assert draft(path, tmp_path / "again.csv").mentions == len(strings)


def test_an_export_without_agencies_is_sent_to_the_detector(shared, draft):
    with pytest.raises(SourceError, match="wireatlas detect"):
        draft(shared / "formats/impresso-csv/export-2023.csv")


def test_entities_without_agencies_say_so(shared, draft):
    with pytest.raises(SourceError, match="2 rows, a person, place or other name"):
        draft(shared / "formats/impresso-json/entities_example2.json")


def labels(paths):
    """Every agency label that begins on a token, once for each document."""
    documents = {}
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                if line.startswith("#") and "document_id" in line:
                    found = documents[line.split("=")[1].strip()] = []
                elif "\t" in line and line.split("\t")[3].startswith("B-org.ent.pressagency"):
                    found.append(line.split("\t")[3].removeprefix("B-org.ent.pressagency."))
    return Counter(label for found in documents.values() for label in found)


def test_labelled_agencies_with_a_manifest(shared, imported):
    paths = sorted((shared / "labelled").glob("newsagency-*"))
    manifest = shared / "impresso/rebuilt_v1-1-1.json"
    corpus = imported(*paths, coverage=[manifest])
    assert by_agency(corpus) == labels(paths)
    assert labels(paths).total() == 132
    credited = set(corpus.sql("SELECT newspaper FROM mentions")["newspaper"])
    assert set(corpus.newspapers.index) == credited
    words = sum(
        entry["nps_stats"].get("ft_tokens", 0)
        for medium in json.loads(manifest.read_bytes())["media_list"]
        for entry in medium["media_statistics"]
        if medium["media_title"] in credited and entry["granularity"] == "year"
    )
    assert corpus.sql("SELECT sum(words) FROM coverage").iat[0, 0] == words


def test_hipe_agencies_without_names(shared, draft):
    paths = sorted((shared / "labelled").glob("HIPE-*"))
    assert draft(*paths).mentions == labels(paths).total() == 105
