"""What the tables on coverage and detection show, in sentences."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from analytics.corpus import Corpus
from analytics.turnover import ENTERING, LEAVING, STAYING
from analytics.wording import name_of, say, sentences, titles_of


def spell_words(spell: Any) -> str:
    evidence = say(f"flag_evidence.{spell.cause}", **spell._asdict())
    return say("coverage.spell", title=spell.title, years=(spell.first_year, spell.last_year), evidence=evidence)


def coverage_words(table: pd.DataFrame) -> str:
    held = say("coverage.held", count=len(table), titles=table["newspaper"].nunique())
    flagged = table[table["flag"] != ""]
    if len(flagged):
        return sentences(held, say("coverage.flagged", flagged=len(flagged), titles=flagged["newspaper"].nunique()))
    return sentences(held, say("coverage.unknown" if (table["unit"] == "").all() else "coverage.none_flagged"))


def moves_words(corpus: Corpus, moves: pd.DataFrame, year: int) -> str:
    """Who leaves and enters in one year of a `turnover` table."""
    movers = {
        move: moves.loc[(moves["year"] == year) & (moves["move"] == move), "newspaper"] for move in (LEAVING, ENTERING)
    }
    clauses = (
        say(f"turnover.{move}", count=len(titles), titles=titles_of(corpus, titles))
        for move, titles in movers.items()
        if len(titles)
    )
    return "; ".join(clauses) or say("turnover.no_moves")


def turnover_words(corpus: Corpus, change: pd.DataFrame, moves: str, incomplete: Sequence[str], year: int) -> str:
    """A table of `yearly_change`, with the year's `moves` in words and the titles that are `incomplete`."""
    steps = {(step.group, step.measure): step for step in change.itertuples()}
    everyone, detected = steps["all", "newspapers"], steps.get(("detected", "mentions"))
    unit, staying = say(f"unit.{corpus.text_unit}"), steps[STAYING, "newspapers"].later
    text = say("turnover.staying_text", unit=unit, amount=_step(steps[STAYING, "amount"])) * (
        corpus.text_unit != "newspapers"
    )
    return sentences(
        say("turnover.moves", before=year - 1, year=year, moves=moves),
        say("turnover.all", unit=unit, amount=_step(steps["all", "amount"]), mentions=_step(steps["all", "mentions"])),
        say("turnover.incomplete", count=len(incomplete), titles=titles_of(corpus, incomplete)) if incomplete else "",
        say(
            "turnover.staying" if staying else "turnover.none_stay",
            count=staying,
            text=text,
            mentions=_step(steps[STAYING, "mentions"]),
        ),
        say("turnover.as_detected", mentions=_step(detected)) if staying and detected else "",
        say("turnover.rest") if staying and not everyone.earlier == everyone.later == staying else "",
    )


def _step(step: Any) -> str:
    if not (step.earlier and step.later):
        return say("turnover.from_to", earlier=step.earlier, later=step.later)
    part = step.relative_change
    return say(f"turnover.{'steady' if abs(part) < 0.005 else 'rise' if part > 0 else 'fall'}", part=abs(part))


def implausible_words(corpus: Corpus, totals: pd.DataFrame, kept: bool) -> str:
    """A table of `implausible_totals`."""
    most = [
        say("implausible.agency", agency=name_of(corpus, "agency", row.agency), mentions=row.mentions)
        for row in totals.head(3).itertuples()
    ]
    finding = say("implausible.finding", count=totals["mentions"].sum(), part=totals["share"].sum(), agencies=most)
    return sentences(finding, say("implausible.kept" if kept else "implausible.set_aside"))


def precision_words(eras: pd.DataFrame, estimate: pd.DataFrame) -> str:
    checks = [say("precision.check", **era) for era in eras.to_dict("records")]
    return sentences(
        say("precision.finding", checks=checks), say("precision.estimate", **estimate.to_dict("records")[0])
    )


def sample_words(whole: Mapping[str, float], *, is_current: bool) -> str:
    """The `overall` estimates of a sample, as far as its labels go."""
    known = {name for name, value in whole.items() if pd.notna(value)}
    fields: dict[str, object] = dict(whole)
    for name, unit in ("precision", "share"), ("recall", "share"), ("right", "count"), ("corrected", "count"):
        if name in known:
            low, high = whole[f"{name}_low"], whole[f"{name}_high"]
            key = "sample.exact" if low == high else f"sample.{unit}_interval"
            fields[f"{name}_interval"] = say(key, low=low, high=high)
    estimated = "right" in known and whole["right_low"] < whole["right_high"]
    return sentences(
        say("sample.precision", **fields) if "precision" in known else say("sample.unchecked"),
        say("sample.right", **fields) if estimated and "corrected" not in known else "",
        say("sample.recall", count=whole["dispatches_read"], **fields) if "recall" in known else say("sample.unread"),
        say("sample.count", **fields) if "corrected" in known else "",
        "" if is_current else say("sample.earlier"),
    )
