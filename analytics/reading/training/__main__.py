"""Fit the model of topics and genres, store it, and print how well it does on the dispatches held back."""

from pathlib import Path

import click
import numpy as np
import pandas as pd

from analytics.accuracy import LABEL_ACCURACY_FILE
from analytics.labels.catalogue import KINDS
from analytics.labels.features import SHAPES
from analytics.labels.model import CALIBRATION_FILE, LABELS, UNIT, WEIGHTS_FILE, shipped_model
from analytics.reading.training import checks
from analytics.reading.training.examples import borrowed, is_held_back, model_labelled, unlabelled
from analytics.reading.training.fitting import Learner, targets
from analytics.reading.training.texts import historical_texts

_FOLDS = 5


@click.command(help=f"{__doc__} SHARED holds the folders labelled, articles and us-1916.")
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
def train(shared: Path) -> None:
    texts = {text.id: text for text in historical_texts(shared)}
    labelled = list(model_labelled(texts))
    own, seen = [one for one in labelled if not is_held_back(one.id)], {one.id for one in labelled}
    others = [one for one in borrowed(shared, texts) if one.id not in seen]
    learner = Learner([*unlabelled(texts), *(one.text for one in others if not one.id)])
    rows = learner.features([one.text for one in (*own, *others)])
    folds = np.array([*(place % _FOLDS for place in range(len(own))), *[-1] * len(others)])
    weights, calibration = [], []
    for kind in KINDS:
        wanted = targets(kind, [*own, *others])
        scores = np.zeros_like(wanted)
        for fold in range(_FOLDS):
            scores[folds == fold] = rows[folds == fold] @ learner.weights(kind, rows, wanted * (folds != fold)[:, None])
        calibration.append((kind, *checks.calibration(kind, scores[: len(own)], wanted[: len(own)] > 0)))
        weights.append(learner.weights(kind, rows, wanted))

    table = pd.DataFrame(np.hstack(weights) / UNIT, [*learner.terms, *SHAPES], LABELS).round().astype("Int16")
    table = table[table.any(axis=1) | table.index.isin(SHAPES)]
    _store(table.mask(table == 0).reset_index(names="term"), WEIGHTS_FILE)
    _store(pd.DataFrame(calibration, columns=["kind", "slope", "intercept"]), CALIBRATION_FILE)
    judged = checks.judged(shipped_model(), [one for one in labelled if is_held_back(one.id)])
    _store(checks.accuracy(judged), LABEL_ACCURACY_FILE)
    click.echo(f"{len(table):,} terms and shapes, from {len(own):,} model-labelled dispatches")
    for title, shown in (
        ("Held-back dispatches, model-labelled", checks.accuracy(judged).eval("share = right / dispatches")),
        ("By probability", checks.reliability(judged, pd.cut(judged["probability"], [0, 0.4, 0.6, 0.8, 0.9, 1]))),
        ("By label", checks.reliability(judged, "label")),
    ):
        click.echo(f"\n{title}\n{shown.round(3).to_string(index=False)}")


def _store(table: pd.DataFrame, path: Path) -> None:
    table.to_csv(path, index=False, lineterminator="\n")


if __name__ == "__main__":
    train()
