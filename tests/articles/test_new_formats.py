"""A file format is one reader and one entry in a list."""

from analytics.files import formats
from analytics.files.archives import InputFile
from analytics.files.sheet import Sheet, in_batches
from analytics.sources.articles import sorting
from analytics.sources.articles.file_names import NamedFile
from analytics.sources.tables.draft import Draft
from analytics.sources.tables.finding import find_tables


def test_a_format_of_documents(put, read, monkeypatch):
    class Backwards(NamedFile):
        suffixes = (".back",)

        def read(self, choices):
            yield self.article(self.file.head(100).decode()[::-1], choices)

    monkeypatch.setattr(sorting, "DOCUMENT_FORMATS", (*sorting.DOCUMENT_FORMATS, Backwards))
    put("Le Phare 1931-04-05.back", ")savaH(")
    assert [article[1:4] for article in read()[0]] == [("Le Phare", (1931, 4, 5), "(Havas)")]


def test_a_format_of_tables(monkeypatch):
    def read_starred(file, known, encoding):
        header, *rows = (line.split("*")[1:] for line in file.head(100).decode().splitlines())
        lines = [(number, row, None) for number, row in enumerate(rows, 2)]
        yield Sheet(file.name, tuple(header), rows, lambda wanted, advance: in_batches(lines, header))

    starred = formats.TableFormat("starred", (".star",), rb"\*", read_starred)
    monkeypatch.setattr(formats, "TABLE_FORMATS", (starred, *formats.TABLE_FORMATS))
    with Draft(find_tables([InputFile.holding("a.star", b"*newspaper*date*agency\n*A*1940*Reuter")])) as draft:
        assert draft.preview().to_numpy().tolist() == [[2, "A", "1940", "Reuters"]]
