"""What a corpus holds, in a few words."""

from collections import Counter
from collections.abc import Collection

import pandas as pd

from analytics.corpus import Corpus, Selection, corpus_names, open_stored
from analytics.corpus.destination import Destination
from analytics.corpus.growing import removal_of
from analytics.corpus.source_files import some, stored_files
from analytics.errors import CorpusError
from analytics.holdings import holdings
from analytics.wording import listed, say, span

_MOST_NAMED = 5


def contents_of(corpus: Corpus) -> str:
    held = holdings(corpus, Selection(keep_implausible=True))
    mentions, newspapers = say("counted.mention", count=held.mentions), say("counted.newspaper", count=held.newspapers)
    return f"{mentions} in {newspapers}, {span(*corpus.years)}"


def sources_of(corpus: Corpus) -> dict[str, str]:
    """Each source by name, and what it gave."""
    files = stored_files(corpus)
    rows = _rows_by_file(corpus)
    rows["source"] = rows["source_file"].map({file.name: file.source for file in files})
    by_source = {name: _in_words(part) for name, part in rows.groupby("source")}
    inside, untraced = Counter(file.source for file in files), {file.source for file in files if not file.traced}
    return {
        name: "saved before rows recorded their file"
        if name in untraced
        else (f"{say('counted.file', count=inside[name])}, " if inside[name] > 1 else "")
        + by_source.get(name, "no rows of its own")
        for name in (source.name for source in corpus.description.sources)
    }


def _rows_by_file(corpus: Corpus) -> pd.DataFrame:
    mentions = "UNION ALL SELECT source_file, year, 1, 0 FROM mentions" if corpus.has_mentions else ""
    return corpus.sql(
        f"""SELECT source_file, sum(mentions)::BIGINT AS mentions, max(covers) AS covers, min(year) AS first,
                   max(year) AS last
            FROM (SELECT source_file, year, mentions, 0 AS covers FROM counts_by_source
                  UNION ALL SELECT source_file, year, 0, 1 FROM coverage_by_source {mentions}) GROUP BY ALL"""
    )


def _in_words(rows: pd.DataFrame) -> str:
    mentions, covers = int(rows["mentions"].sum()), rows["covers"].any()
    parts = [say("counted.mention", count=mentions)] * bool(mentions or not covers) + ["coverage"] * int(covers)
    return f"{listed(parts)}, {span(int(rows['first'].min()), int(rows['last'].max()))}"


def what_removal_takes(corpus: Corpus, source: str) -> str:
    """Raises if the source cannot be removed."""
    change, rows = removal_of(corpus, source), _rows_by_file(corpus)
    named = rows["source_file"].isin([file.name for file in change.going])
    rows = rows[named | (rows["source_file"].isna() & change.takes_unnamed_rows)]
    return f"Removing {source} takes {_in_words(rows) if len(rows) else 'no rows'} out of “{corpus.name}”."


def what_will_go(destination: Destination, files: Collection[str] = ()) -> list[str]:
    """What a replacement removes: the whole corpus, or the rows of stored files with these names."""
    if not ((destination.replace or (destination.add and files)) and destination.name in corpus_names()):
        return []
    try:
        corpus = open_stored(destination.name)
    except CorpusError:
        return [f"Replacing “{destination.name}” removes a corpus that cannot be opened."] * destination.replace
    if destination.add:
        held = sources_of(corpus) if any(source.name in files for source in corpus.description.sources) else {}
        folders = {file.source for file in stored_files(corpus) if file.name != file.source}
        return [
            f"“{corpus.name}” already has {name} ({held[name]}). If the new file differs, it replaces those rows."
            for name in held
            if name in files and name not in folders
        ][:_MOST_NAMED]
    names = some(source.name for source in corpus.description.sources)
    credit = corpus.description.credit
    loses_credit = credit and not (destination.credit or destination.remembered().credit)
    return [
        f"Replacing “{corpus.name}” removes its {contents_of(corpus)}{f', from {names}' if names else ''}"
        f"{f', and its credit, “{credit}”' if loses_credit else ''}. This can be undone until the next change."
    ]
