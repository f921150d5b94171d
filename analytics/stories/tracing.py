"""Trace a corpus's reprints, stories and events, and keep them in a folder beside its tables.

They follow from the text alone, so they are neither checksummed nor exported. A new version of the corpus takes over
the results of the days that have not changed from the version before.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa

from analytics.corpus import Corpus
from analytics.corpus.derived_folders import build_elsewhere, build_in_place, derived_folder
from analytics.corpus.progress import Progress, unreported
from analytics.errors import CorpusError, SelectionError
from analytics.stories import stretches
from analytics.stories.batches import Map, Step, run
from analytics.stories.clustering import group_stories, standing_matter
from analytics.stories.likeness import with_likeness
from analytics.stories.reprints import WINDOW_DAYS, find_repetitions

# The number rises whenever a method changes.
_FOLDER = "stories-2"
_REPRINTS = Step(find_repetitions, 1, WINDOW_DAYS, 0)
_EVENTS = Step(stretches.find_events, stretches.STRETCH_DAYS, stretches.MARGIN, stretches.MARGIN, stretches.OPENING)
_DATED = """
    SELECT dispatch, hash(article_key, "start") AS id, article_key, article_id, "start", "end", newspaper,
           (make_date(year, month, day) - DATE '0001-01-01' + 1)::INTEGER AS day,
           coalesce(headline, '') AS headline, concat_ws(' ', headline, byline, dateline) AS head
    FROM selected_dispatches JOIN (SELECT article_key, "start", headline, byline, dateline FROM dispatches)
         USING (article_key, "start")
    WHERE try(make_date(year, month, day)) IS NOT NULL ORDER BY dispatch"""


def is_traced(corpus: Corpus) -> bool:
    return (corpus.original.folder / _FOLDER).is_dir()


def trace(corpus: Corpus, each: Map = map, progress: Progress = unreported) -> None:
    """Unless it is done, or there is nothing to trace."""
    corpus = corpus.original
    if is_traced(corpus) or not corpus.has_dispatches:
        return
    try:
        build_in_place(corpus, _FOLDER, "stories", lambda folder: _fill(corpus, folder, each, progress))
    except OSError as error:
        raise CorpusError(f"The stories of “{corpus.name}” could not be saved: {error}") from error


def traced_folder(corpus: Corpus) -> Path:
    """Where the corpus's folder cannot be written, a temporary one."""
    if not corpus.has_dispatches:
        advice = (
            "Build it again with “wireatlas example”." if corpus.description.simulated
            else "Add them with “wireatlas annotate”." if corpus.has_text
            else "The corpora “us-1916” and “example” have them."
        )  # fmt: skip
        raise SelectionError(f"Stories are traced in dispatches cut from text, which “{corpus.name}” lacks. {advice}")
    try:
        trace(corpus)
    except CorpusError:
        build_elsewhere(corpus, _FOLDER, lambda folder: _fill(corpus, folder, map, unreported))
    return derived_folder(corpus, _FOLDER)


def _fill(corpus: Corpus, folder: Path, each: Map, progress: Progress) -> None:
    dispatches = corpus.query(_DATED, also="selected_dispatches")
    by_id = dispatches.set_index("id")

    def results(name: str, step: Step, rows: pd.DataFrame, done: float, words: str) -> pd.DataFrame:
        return _results(corpus, folder / name, step, rows, each, lambda part: progress(done + part / 2, words))

    pairs = results("repetitions", _REPRINTS, dispatches.drop(columns="headline"), 0, "Finding reprints")
    one, other = (by_id[["dispatch", "newspaper"]].loc[pairs.pop(end)] for end in ("id", "other_id"))
    pairs = pairs.drop(columns="stamp").assign(
        dispatch=one["dispatch"].array,
        other=other["dispatch"].array,
        same_title=one["newspaper"].array == other["newspaper"].array,
    )
    stories = group_stories(pairs)
    standing_matter(pairs, dispatches.set_index("dispatch")["day"]).to_parquet(folder / "standing.parquet")
    reprints = pairs[~pairs.pop("same_title")].sort_values(["dispatch", "other"], ignore_index=True)
    reprints.to_parquet(folder / "reprints.parquet")

    dispatches["in_story"] = dispatches["dispatch"].isin(stories.index)
    first = stories.reindex(dispatches["dispatch"], fill_value=0).to_numpy()
    first = first + dispatches["dispatch"].to_numpy() * (first == 0)
    dispatches["report"] = dispatches["id"].to_numpy()[dispatches["dispatch"].searchsorted(first)]
    found = results("stretches", _EVENTS, dispatches, 0.5, "Grouping events")
    found = pd.DataFrame(
        {"kind": found["kind"], "headline": found["headline"], "sentence": found["sentence"]}
        | {name: by_id["dispatch"].loc[found[end]].array for name, end in (("number", "id"), ("other", "other_id"))}
    ).sort_values(["kind", "number", "other"])

    # A report that two stretches claim stays in the earlier event.
    events = found[found["kind"] == "report"].drop_duplicates("number").set_index("number")["other"]
    events = events[events.duplicated(keep=False)]
    printings = dispatches[["dispatch", "day"]].assign(
        length=dispatches["end"] - dispatches["start"], story=dispatches["dispatch"].map(stories).astype("Int32")
    )
    printings["event"] = pd.Series(first).map(events).astype("Int32").fillna(printings["story"])
    with_likeness(printings.dropna(subset="event"), reprints).to_parquet(folder / "printings.parquet")
    found[found["kind"] != "report"].rename(columns={"other": "central"}).to_parquet(
        folder / "labels.parquet", index=False
    )


def _results(
    corpus: Corpus, path: Path, step: Step, dispatches: pd.DataFrame, each: Map, tell: Callable[[float], object]
) -> pd.DataFrame:
    """The step's rows for every day: an earlier version's where the stamp is the same, and new ones for the rest."""
    stamps = pd.Series(step.stamps(dispatches))
    wanted, parts = stamps, []
    for earlier in sorted(corpus.folder.parent.glob(f"*/{_FOLDER}")):
        # It may be damaged, or go meanwhile.
        with suppress(OSError, pa.ArrowException):
            done = pd.read_parquet(earlier / f"{path.name}_done.parquet")["stamp"]
            rows = pd.read_parquet(earlier / f"{path.name}.parquet")
            parts.append(rows[rows["stamp"].isin(wanted)])
            wanted = wanted * ~wanted.isin(done)
    tell(0)
    total = max(wanted[wanted > 0].nunique(), 1)
    done = 0
    for rows in run(step, corpus, dispatches.assign(stamp=wanted), path.parent, each):
        parts.append(rows)
        tell(min((done := done + rows["stamp"].nunique()) / total, 1))
    rows = pd.concat(parts or [step.work(dispatches.assign(stamp=stamps, text=""))], ignore_index=True)
    rows.to_parquet(path.with_suffix(".parquet"))
    stamps.drop_duplicates().to_frame("stamp").to_parquet(path.with_name(f"{path.name}_done.parquet"))
    return rows
