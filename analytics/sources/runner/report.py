"""What a run read, found and had to leave out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from analytics.corpus import Corpus, Source
from analytics.corpus.source_files import SourceFile
from analytics.sources.summary import contents_of
from analytics.wording import listed, say

_MOST_NAMED = 5


@dataclass(frozen=True)
class Report:
    problems: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    # What had to be assumed in order to read the files.
    notes: list[str] = field(default_factory=list)
    resumed_files: int = 0
    sources: tuple[Source, ...] = ()
    # Where a corpus is made, these three count only what it can hold.
    articles: int = 0
    words: int = 0
    mentions: int = 0
    withheld: int = 0
    advertisements: int = 0
    empty: int = 0
    repeated: int = 0
    # Articles that no corpus can hold, and the id of one of them.
    undated: tuple[int, str | None] = (0, None)
    unnamed: tuple[int, str | None] = (0, None)
    # Their files, each with its newspaper and date as far as they are known.
    unplaced_files: Mapping[str, Sequence[str]] = field(default_factory=dict)
    files: Sequence[SourceFile] = ()
    # Their titles.
    newspapers: Sequence[str] = ()
    corpus: Corpus | None = None
    # What storing replaced, or counted once.
    changes: Sequence[str] = ()
    # Whether the corpus was there before.
    added: bool = False

    def summary(self) -> str:
        if not (self.added and self.corpus):
            return self._found()
        found = self._found() if self.articles else "Found no new articles."
        return f"{found} The corpus now holds {contents_of(self.corpus)}."

    def _found(self) -> str:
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
