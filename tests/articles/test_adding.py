"""Text that is added to a stored corpus, placed by the user, or searched in stretches."""

import pytest
from click.testing import CliRunner

from analytics.cli import main
from analytics.corpus import corpus_names, open_corpus
from analytics.detection.run import detect_files
from analytics.errors import SourceError
from analytics.files.questions import Question
from analytics.sources.articles.placing import Unplaced, with_places
from analytics.sources.choices import Choices
from analytics.sources.runner import jobs
from tests.articles.documents import HAVAS, REUTER, pdf, word, zipped


def stored():
    return open_corpus("mine").sql("SELECT newspaper, year, agency FROM mentions ORDER BY ALL").to_numpy().tolist()


def detect(path, *options):
    result = CliRunner().invoke(main, ["detect", str(path), "--name", "mine", *options])
    assert result.exit_code == 0, result.output


def test_a_year_is_added_once_and_can_be_corrected(empty_home, put):
    detect(put("Le Phare 1944-05-04.pdf", pdf(HAVAS)))
    later = put("Le Phare 1945-05-04.docx", word(HAVAS))
    detect(later, "--add")
    detect(later, "--add")
    assert stored() == [["Le Phare", 1944, "Havas"], ["Le Phare", 1945, "Havas"]]
    detect(put(later.name, word(REUTER)), "--add")
    assert stored() == [["Le Phare", 1944, "Havas"], ["Le Phare", 1945, "Reuters"]]


def test_a_corrected_table_moves_the_texts_that_it_lists(empty_home, put, tmp_path):
    put("un.txt", HAVAS)
    put("liste.csv", "file,newspaper,date\nun.txt,Le Phare,1944-05-04\n")
    detect(tmp_path / "files")
    put("liste.csv", "file,newspaper,date\nun.txt,Le Phare,1945-05-04\n")
    with pytest.raises(Question, match="another newspaper or day"):
        detect_files([tmp_path / "files"], "mine", add=True)
    detect(tmp_path / "files", "--add", "--overlap", "new")
    assert stored() == [["Le Phare", 1945, "Havas"]]


def test_what_files_lack_is_asked_before_anything_is_stored(empty_home, put, tmp_path):
    put("texts.zip", zipped({"Le Phare/1.pdf": pdf(HAVAS), "2.txt": REUTER, "Le Phare 1931-04-05.txt": HAVAS}))
    with pytest.raises(Unplaced) as asked:
        detect_files([tmp_path / "files"], "mine", ask_to_place=True)
    first, second = "files/texts.zip/Le Phare/1.pdf", "files/texts.zip/2.txt"
    assert (asked.value.files, "mine" in corpus_names()) == ({first: ["Le Phare", ""], second: ["", ""]}, False)
    with pytest.raises(SourceError, match="“hier”, given for"):
        with_places(Choices(), {first: ("", "hier")})
    choices = with_places(Choices(), {first: ("", "1932"), second: ("La Vigie", "4 mai 1933")})
    detect_files([tmp_path / "files"], "mine", choices=choices, ask_to_place=True)
    assert stored() == [["La Vigie", 1933, "Reuters"], ["Le Phare", 1931, "Havas"], ["Le Phare", 1932, "Havas"]]


def test_a_long_text_gives_each_credit_once_and_in_its_place(empty_home, put, monkeypatch):
    monkeypatch.setattr(jobs, "_STRETCH", 101)
    report = detect_files([put("Le Phare 1931-04-05.txt", f"{HAVAS}\n" * 50)], "mine")
    starts = report.corpus.sql("SELECT start FROM mentions ORDER BY start")["start"].tolist()
    assert starts == [HAVAS.index("Havas") + line * (len(HAVAS) + 1) for line in range(50)]
