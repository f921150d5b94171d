"""The `caution` column, by which cautions travel with a table."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from analytics.cautions.blind_spots import UNDERCOUNTED, blind_spots, mislabelled
from analytics.cautions.cut_offs import years_set_aside
from analytics.cautions.lost_text import Loss, cells, expected_text, lost_text
from analytics.corpus import Corpus, Selection
from analytics.corpus.grouping import NO_GROUP
from analytics.corpus.merged import MergedCorpus, by_member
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
    found += rows.moves()
    table = with_cautions(
        table, [*found, *rows.set_aside(), *rows.part_decades(), *rows.part_weeks(), *rows.lost_text()]
    )
    if hidden := [touched for touched, _, wholly in blind if wholly]:
        table.insert(len(table.columns) - 1, "detectable", ~np.any(hidden, axis=0))
    return table


def sound_rows(corpus: Corpus, selection: Selection, table: pd.DataFrame, by: str) -> np.ndarray:
    """The rows that rest neither on weak detection nor on a period that lacks half of its text."""
    rows, sound = _Subjects(corpus, corpus.resolve(selection), table, by), np.ones(len(table), bool)
    for touched, _ in (*rows.weak(), *rows.part_weeks(), *rows.losses(least=0.5)):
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
        self.members, self.chosen = by_member(corpus, selection)
        splits = [*OF_PAGES, "group"] if selection.groups_of("newspaper") else OF_PAGES
        self.split = next((kind for kind in reversed(splits) if kind in table), None)
        self.grouping = self.chosen.groups_of("agency")
        # The column that holds groups of agencies, if one does.
        self.groups = table["group"] if self.grouping and "group" in table else None
        if self.grouping and isinstance(corpus, MergedCorpus) and "agency" in table:
            self.groups = table["agency"].map({code: name for name, code in corpus.codes.items()})
        self.period = np.zeros(len(table), int)
        self.first, self.last = (np.full(len(table), end) for end in selection.years or corpus.years)
        if self.scale:
            self.period = self.scale.first_years(table["period" if "period" in table else "year"])
            self.first, self.last = (
                self.first.clip(self.period),
                self.last.clip(max=self.period + self.scale.length - 1),
            )

    def _about(self, agency: str) -> np.ndarray:
        itself = np.asarray(self.table["agency"].array == agency) if "agency" in self.table else None
        if self.grouping and self.groups is not None and agency in (self.chosen.agencies or [agency]):
            about = np.zeros(len(self.table), bool) if itself is None else itself & self.groups.isna().to_numpy()
            for group, rows in self._memberships(agency):
                about |= rows & (self.groups == group).to_numpy(bool, na_value=False)
            return about
        about = np.full(len(self.table), agency in self.chosen.agencies) if itself is None else itself
        if self.grouping and self.chosen.groups:
            held = [rows for group, rows in self._memberships(agency) if group in self.chosen.groups]
            return about & np.any(held, axis=0)
        return about

    def _memberships(self, agency: str) -> Iterator[tuple[str, np.ndarray]]:
        """Each of its groups, with the rows in some of whose years it belongs to it."""
        always = np.zeros(len(self.table), bool)
        for one in self.grouping.memberships if self.grouping else ():
            if one.member == agency:
                always |= (self.first >= one.first) & (self.last <= one.last) & (not one.only_in)
                yield one.group, (self.last >= one.first) & (self.first <= one.last)
        yield NO_GROUP, ~always

    def _only_about(self, agencies: tuple[str, ...]) -> np.ndarray | bool:
        if self.grouping and self.groups is not None:
            hidden = [group for group in self.grouping.present if set(self.grouping.members([group])) <= set(agencies)]
            return (self.groups.isin(hidden) | self.groups.isna()).to_numpy()
        return "agency" in self.table or set(self.chosen.agencies) <= set(agencies)

    def _alive(self, agency: str) -> np.ndarray:
        since, until = self.members.plausible_years[agency]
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
            alone = ~others & self._only_about(agencies)
            for agency in agencies:
                touched = some & self._about(agency) & self._alive(agency)
                names = {"agency": name_of(None, "agency", agency), "language": name_of(None, "language", language)}
                for key, rows in (("not_detectable", touched & alone), ("partly_detectable", touched & ~alone)):
                    if rows.any():
                        yield rows, say(f"caution.{key}", **names), key == "not_detectable"

    def mislabelled(self) -> Iterator[Caution]:
        if is_the_study(self.corpus) and (touched := self._about(UNDERCOUNTED) & self._alive(UNDERCOUNTED)).any():
            yield touched, say("caution.undercounted", agency=UNDERCOUNTED, mentions=mislabelled())

    def moves(self) -> Iterator[Caution]:
        """In the period in which a member changes groups, on the rows of both."""
        grouping = self.chosen.grouping
        if not (grouping and self.scale):
            return
        groups = self.table.get("group", self.groups)
        for before, one in grouping.moves:
            touched = (self.first <= one.first) & (one.first <= self.last)
            if groups is not None:
                touched &= groups.isin([before.group, one.group]).to_numpy()
            elif not {before.group, one.group} & set(self.chosen.groups):
                continue
            names = {
                "member": name_of(self.members, grouping.kind, one.member),
                "group": name_of(None, "group", one.group),
            }
            yield touched, say("groups.moves", moves=[say("groups.move", year=one.first, **names)])

    def weak(self) -> Iterator[Caution]:
        # A total over all years hardly feels the few mentions of the first century.
        if is_the_study(self.corpus) and (self.scale or self.selection.years):
            yield self.first + self.last < 2 * WEAK_BEFORE, say("caution.weak", year=WEAK_BEFORE)

    def set_aside(self) -> Iterator[Caution]:
        if (self.scale or self.selection.years) and not self.selection.keep_implausible:
            for agency, years in years_set_aside(self.members).items():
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

    def lost_text(self) -> Iterator[Caution]:
        return ((rows, loss_words(self.corpus, loss)) for rows, loss in self.losses())

    def losses(self, least: float = 0) -> Iterator[tuple[np.ndarray, Loss]]:
        losses = lost_text(self.corpus, self.selection, self.scale, self.split)
        groups = {group: place for place, group in enumerate({group for _, group in losses})}
        if not losses:
            return
        row_cell = self._cell(list(groups))
        order = np.argsort(row_cell, kind="stable")
        ordered = row_cell[order]
        for (period, group), loss in losses.items():
            if loss.part >= least:
                cell = period * len(groups) + groups[group]
                yield order[slice(*ordered.searchsorted([cell, cell + 1]))], loss
