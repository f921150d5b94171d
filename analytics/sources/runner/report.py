"""What a run read, found and had to leave out."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.corpus import Corpus, Source
from analytics.wording import listed, say

_MOST_NAMED = 5


@dataclass(frozen=True)
class Report:
    problems: list[str]
    passed_over: list[str]
    # What had to be assumed in order to read the files.
    notes: list[str]
    resumed_files: int
    sources: tuple[Source, ...]
    articles: int
    words: int
    mentions: int
    withheld: int
    advertisements: int
    empty: int
    repeated: int
    # Articles that no corpus can hold, and the id of one of them.
    undated: tuple[int, str | None]
    unnamed: tuple[int, str | None]
    # Their titles.
    newspapers: Sequence[str] = ()
    corpus: Corpus | None = None
    # What storing replaced, or counted once.
    changes: Sequence[str] = ()

    def summary(self) -> str:
        more = len(self.newspapers) - _MOST_NAMED
        names = [*self.newspapers[:_MOST_NAMED], *([say("counted.other_newspaper", count=more)] if more > 0 else [])]
        return (
            f"Found {say('counted.credit', count=self.mentions)} in {say('counted.article', count=self.articles)} "
            f"({say('counted.word', count=self.words)}){f' from {listed(names)}' if names else ''}."
        )

    def remarks(self) -> list[str]:
        """One sentence for each way in which the counts differ from the files, and for each assumption."""
        numbers = {
            "withheld_article": self.withheld,
            "empty_item": self.empty,
            "advertisement": self.advertisements,
            "repeated_article": self.repeated,
        }
        aside = [say(f"counted.{noun}", count=number) for noun, number in numbers.items() if number]
        remarks = [f"Not counted as articles: {listed(aside)}."] if aside else []
        if self.passed_over:
            files = say("counted.other_file", count=len(self.passed_over))
            remarks.append(f"Passed over {files}, such as {self.passed_over[0]}.")
        if self.resumed_files:
            remarks.append(f"Kept the results of {say('counted.file', count=self.resumed_files)} from an earlier run.")
        return [*remarks, *self.notes[:_MOST_NAMED], *self.changes]

    def unplaced(self) -> list[str]:
        return [
            f"{say('counted.article', count=number)} without a {what}, such as “{example}”, cannot be part of a corpus."
            for what, (number, example) in (("date", self.undated), ("newspaper", self.unnamed))
            if number
        ]
