"""What a run read, found and had to leave out."""

from dataclasses import dataclass

from analytics.corpus import Corpus
from analytics.wording import counted, listed

_MOST_NAMED = 5


@dataclass(frozen=True)
class Report:
    articles: int
    words: int
    mentions: int
    newspapers: list[str]
    withheld: int
    advertisements: int
    empty: int
    repeated: int
    # Articles that no corpus can hold, and the id of one of them.
    undated: tuple[int, str | None]
    unnamed: tuple[int, str | None]
    problems: list[str]
    passed_over: list[str]
    # What had to be assumed in order to read the files.
    notes: list[str]
    resumed_files: int
    corpus: Corpus | None = None

    def summary(self) -> str:
        more = len(self.newspapers) - _MOST_NAMED
        names = [*self.newspapers[:_MOST_NAMED], *([counted(more, "other newspaper")] if more > 0 else [])]
        return (
            f"Found {counted(self.mentions, 'credit')} in {counted(self.articles, 'article')} "
            f"({counted(self.words, 'word')}){f' from {listed(names)}' if names else ''}."
        )

    def remarks(self) -> list[str]:
        """One sentence for each way in which the counts differ from the files, and for each assumption."""
        aside = [
            counted(number, *noun)
            for number, *noun in (
                (self.withheld, "article whose text is withheld", "articles whose text is withheld"),
                (self.empty, "item without text", "items without text"),
                (self.advertisements, "advertisement or masthead", "advertisements and mastheads"),
                (self.repeated, "repeated article", "repeated articles"),
            )
            if number
        ]
        remarks = [f"Not counted as articles: {listed(aside)}."] if aside else []
        if self.passed_over:
            files = counted(len(self.passed_over), "other file")
            remarks.append(f"Passed over {files}, such as {self.passed_over[0]}.")
        if self.resumed_files:
            remarks.append(f"Kept the results of {counted(self.resumed_files, 'file')} from an earlier run.")
        return remarks + self.notes[:_MOST_NAMED]

    def unplaced(self) -> list[str]:
        return [
            f"{counted(number, 'article')} without a {what}, such as “{example}”, cannot be part of a corpus."
            for what, (number, example) in (("date", self.undated), ("newspaper", self.unnamed))
            if number
        ]
