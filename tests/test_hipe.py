import gzip

import pytest

from analytics.errors import SourceError
from analytics.sources.hipe import read_hipe

HEADER = "# global.columns = TOKEN NE-COARSE-LIT NE-COARSE-METO NE-FINE-LIT\n"


def row(token, label="O", render="_", noise="_"):
    return "\t".join([token, "O", "O", label, "O", "O", "O", "_", "_", render, "_", noise, "_"]) + "\n"


TWO_ARTICLES = (
    HEADER
    + "# language = fr\n# newspaper = XYZ\n# date = 1924-03-27\n# document_id = first\n"
    + row("(", render="NoSpaceAfter")
    + row("Unlted", "B-org.ent.pressagency.UP-UPI", "EndOfLine", "Transcript:United Press|LED0.08")
    + "# segment_iiif_link = _\n"
    + row("Press", "I-org.ent.pressagency.UP-UPI", "NoSpaceAfter")
    + row(")")
    + row("#")
    + row("jd", "B-pers.ind.articleauthor")
    + "\n# hipe2022:document_id = ABC-1950-01-02-a-i0001\n# hipe2022:language = de\n"
    + row("ag", "I-org.ent.pressagency.ag")
    + row("AP", "B-org.ent.pressagency")
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.tsv", TWO_ARTICLES.encode()),
        ("windows.tsv", TWO_ARTICLES.replace("\n", "\r\n").encode("utf-8-sig")),
        ("from Excel.txt", TWO_ARTICLES.encode("utf-16")),
        ("packed.tsv.gz", gzip.compress(TWO_ARTICLES.encode())),
    ],
)
def test_text_labels_and_metadata_are_restored(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    first, second = read_hipe(tmp_path / name)
    assert first[:5] == ("first", "XYZ", "1924-03-27", "fr", "(Unlted Press) # jd")
    assert [(s.start, s.end, s.agency, s.noise) for s in first.spans] == [(1, 13, "UP-UPI", 0.08), (17, 19, None, None)]
    assert [first.text[start:end] for start, end in first.tokens] == ["(", "Unlted", "Press", ")", "#", "jd"]
    # The id supplies the newspaper and the date, and a label may lack its "B" or its agency.
    assert (second.newspaper, second.year, second.language) == ("ABC", 1950, "de")
    assert [span.agency for span in second.spans] == ["ag", ""]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("table.csv", b"a,b\n1,2\n", "line 1 has fewer than four"),
        ("cut.gz", gzip.compress(b"\n" * 99)[:15], "cannot be"),
    ],
)
def test_other_files_are_refused_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=cause):
        list(read_hipe(tmp_path / name))


@pytest.mark.parametrize(("language", "documents", "labels"), [("de", 32, 26), ("fr", 110, 114)])
def test_the_dev_split_has_the_published_size(shared, language, documents, labels):
    # Marxen 2023, table 3.3, which counts authors and repeats.
    read = list(read_hipe(shared / "labelled" / f"newsagency-data-dev-{language}.tsv.gz"))
    assert (len(read), sum(len(document.spans) for document in read)) == (documents, labels)
