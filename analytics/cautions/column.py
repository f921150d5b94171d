"""The `caution` column, by which cautions travel with a table."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from analytics.cautions.blind_spots import UNDERCOUNTED, blind_spots, mislabelled
from analytics.cautions.cut_offs import years_set_aside
from analytics.cautions.lost_text import cells, expected_text, lost_text
from analytics.corpus import Corpus, Selection
from analytics.dimensions import OF_PAGES
from analytics.periods import TimeScale
from analytics.published import WEAK_BEFORE, is_the_study
from analytics.wording import name_of, say
from analytics.wording.cautions import loss_words

# The rows that a caution touches, as a mask or as places, and its sentence.
Caution = tuple[Any, str]


def cautioned(
    corpus: Corpus, selection: Selection, table: pd.DataFrame, by: str | None = None, own: Iterable[Caution] = ()
) -> pd.DataFrame:
    """Add `caution` to a table of this selection, whose rows may be by period, part of the press and agency.

    If the detector is blind to some rows, `detectable` says which. `own` are the analysis's further cautions.
    """
    rows = _Subjects(corpus, corpus.resolve(selection), table, by)
    blind = list(rows.blind_spots())
    found = [*own, *((touched, sentence) for touched, sentence, _ in blind), *rows.mislabelled(), *rows.weak()]
    table = with_cautions(
        table, [*found, *rows.set_aside(), *rows.part_decades(), *rows.part_weeks(), *rows.lost_text()]
    )
    if hidden := [touched for touched, _, wholly in blind if wholly]:
        table.insert(len(table.columns) - 1, "detectable", ~np.any(hidden, axis=0))
    return table


def sound_rows(corpus: Corpus, selection: Selection, table: pd.DataFrame, by: str) -> np.ndarray:
    """The rows that rest neither on weak detection nor on a period that lacks half of its text."""
    rows, sound = _Subjects(corpus, corpus.resolve(selection), table, by), np.ones(len(table), bool)
    for touched, _ in (*rows.weak(), *rows.part_weeks(), *rows.lost_text(least=0.5)):
        sound[touched] = False
    return sound


def doubts(corpus: Corpus, changes: pd.DataFrame) -> list[Caution]:
    """For handovers and breaks."""
    weak = (changes["year"] <= WEAK_BEFORE).to_numpy() & is_the_study(corpus)
    return [(changes["suspect"].to_numpy(), say("caution.suspect")), (weak, say("caution.weak", year=WEAK_BEFORE))]


def stacked(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Cautioned tables, one below the other."""
    table = pd.concat(tables, ignore_index=True)
    return table.assign(detectable=table["detectable"].ne(False)) if "detectable" in table else table


def with_cautions(table: pd.DataFrame, cautions: Iterable[Caution]) -> pd.DataFrame:
    # Few texts serve many rows, so a row holds the number of its text until the end.
    texts, number = [""], np.zeros(len(table), int)
    for touched, sentence in cautions:
        earlier, place = np.unique(number[touched], return_inverse=True)
        number[touched] = len(texts) + place
        texts += [f"{texts[one]} {sentence}".lstrip() for one in earlier]
    return table.assign(caution=pd.array(texts, dtype="str").take(number))


class _Subjects:
    """What each row of a table is about."""

    def __init__(self, corpus: Corpus, selection: Selection, table: pd.DataFrame, by: str | None) -> None:
        self.corpus, self.selection, self.table = corpus, selection, table
        self.scale = TimeScale.of(corpus, selection, by) if by else None
        self.split = next((kind for kind in reversed(OF_PAGES) if kind in table), None)
        self.period = np.zeros(len(table), int)
        self.first, self.last = (np.full(len(table), end) for end in selection.years or corpus.years)
        if self.scale:
            self.period = self.scale.first_years(table["period" if "period" in table else "year"])
            self.first, self.last = (
                self.first.clip(self.period),
                self.last.clip(max=self.period + self.scale.length - 1),
            )

    def _about(self, agency: str) -> np.ndarray:
        if "agency" in self.table:
            return np.asarray(self.table["agency"].array == agency)
        return np.full(len(self.table), agency in self.selection.agencies)

    def _alive(self, agency: str) -> np.ndarray:
        since, until = self.corpus.plausible_years[agency]
        return (self.last >= since) & (self.first <= until)

    def _cell(self, groups: list[str]) -> np.ndarray:
        """Numbered as `cells` are; a row of none of these groups gets -1."""
        place = pd.Index(groups).get_indexer(self.table[self.split]) if self.split else 0
        return np.where(place < 0, -1, self.period * len(groups) + place)

    def blind_spots(self) -> Iterator[tuple[np.ndarray, str, bool]]:
        """Each with whether the detector is blind to the whole row."""
        if not (spots := blind_spots(self.corpus)):
            return
        years = expected_text(self.corpus, self.selection)
        cell, groups = cells(years, self.scale, self.split)
        row_cell = self._cell(groups)
        for language, agencies in spots.items():
            spoken = np.asarray(years["language"].array == language)
            some, others = np.isin(row_cell, cell[spoken]), np.isin(row_cell, cell[~spoken])
            alone = ~others & ("agency" in self.table or set(self.selection.agencies) <= set(agencies))
            for agency in agencies:
                touched = some & self._about(agency) & self._alive(agency)
                names = {"agency": name_of(None, "agency", agency), "language": name_of(None, "language", language)}
                for key, rows in (("not_detectable", touched & alone), ("partly_detectable", touched & ~alone)):
                    if rows.any():
                        yield rows, say(f"caution.{key}", **names), key == "not_detectable"

    def mislabelled(self) -> Iterator[Caution]:
        if is_the_study(self.corpus) and (touched := self._about(UNDERCOUNTED) & self._alive(UNDERCOUNTED)).any():
            yield touched, say("caution.undercounted", agency=UNDERCOUNTED, mentions=mislabelled())

    def weak(self) -> Iterator[Caution]:
        # A total over all years hardly feels the few mentions of the first century.
        if is_the_study(self.corpus) and (self.scale or self.selection.years):
            yield self.first + self.last < 2 * WEAK_BEFORE, say("caution.weak", year=WEAK_BEFORE)

    def set_aside(self) -> Iterator[Caution]:
        if (self.scale or self.selection.years) and not self.selection.keep_implausible:
            for agency, years in years_set_aside(self.corpus).items():
                within = np.searchsorted(years, self.last, "right") > np.searchsorted(years, self.first)
                yield (
                    self._about(agency) & within,
                    say("caution.set_aside", agency=name_of(self.corpus, "agency", agency)),
                )

    def part_decades(self) -> Iterator[Caution]:
        if self.scale and self.scale.by == "decade":
            for period in filter(self.scale.is_cut, np.unique(self.period).tolist()):
                yield self.period == period, say("caution.part_decade", years=self.scale.ends(period))

    def part_weeks(self) -> Iterator[Caution]:
        if self.scale and self.scale.by == "week" and self.corpus.has_days and len(self.table):
            days = "SELECT try(make_date(year, month, day)) AS date FROM digitised"
            ends = self.corpus.query(f"SELECT min(date), max(date) FROM ({days})", self.selection, step="day").iloc[0]
            mondays = pd.to_datetime(self.table["period"])
            # Many titles have no Sunday issue, so a week that reaches Saturday is whole.
            cut = (mondays < ends.iloc[0]) | (mondays + pd.Timedelta(days=5) > ends.iloc[1])
            yield cut.to_numpy(), say("caution.part_week")

    def lost_text(self, least: float = 0) -> Iterator[Caution]:
        losses = lost_text(self.corpus, self.selection, self.scale, self.split)
        groups = {group: place for place, group in enumerate({group for _, group in losses})}
        row_cell = self._cell(list(groups)) if losses else None
        for (period, group), loss in losses.items():
            if loss.part >= least:
                yield np.flatnonzero(row_cell == period * len(groups) + groups[group]), loss_words(self.corpus, loss)
