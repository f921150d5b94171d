"""What a run had to assume, it says."""

import pytest

from analytics.detection.run import detect_files
from analytics.sources.articles.mods import labelled

TEXT = "Paris, 3. (Havas.) Il pleut."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("articles.csv", f"journal;date;texte\nBund;03.04.1941;{TEXT}\n"),
        ("articles.jsonl", f'{{"journal": "Bund", "date": "03.04.1941", "text": "{TEXT}"}}\n'),
        ("Bund 03.04.1941.txt", TEXT),
    ],
)
def test_dotted_dates(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    report = detect_files([tmp_path / name], out=tmp_path / "out.csv")
    assert ",Bund,1941-04-03,Havas," in (tmp_path / "out.csv").read_text()
    assert "read day first" in report.remarks()[-1]


def test_cells_written_once(tmp_path):
    (tmp_path / "a.csv").write_text(
        f"Journal;Date;Texte\nBund;1941;{TEXT}\n;;{TEXT} Encore.\n;1942;{TEXT}\n;1943;id.\n"
    )
    report = detect_files([tmp_path / "a.csv"])
    assert (report.mentions, report.unplaced()) == (3, [])
    assert "“Journal” and “Date” are read as the cell above" in report.remarks()[-1]


@pytest.mark.parametrize(
    ("label", "title", "date"),
    [
        ("Le Soir, 4 mai 1938", "Le Soir", "4 mai 1938"),
        ("Le Soir, n° 12 du 1er août 1938", "Le Soir", "1er août 1938"),
        ("Der Bund, Mittwoch, 4. Mai 1938", "Der Bund", "4. Mai 1938"),
        ("The Star (May 4, 1938)", "The Star", "May 4, 1938"),
        ("Die Welt am Sonntag 8. Mai 1938", "Die Welt am Sonntag", "8. Mai 1938"),
        ("Le Midi, 04/05/1938", "Le Midi", "04/05/1938"),
    ],
)
def test_an_issues_date_is_no_part_of_its_newspapers_title(label, title, date):
    assert (labelled(label).title, labelled(label).date) == (title, date)
