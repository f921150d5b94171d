"""Known counts, laid out at random with totals and stray columns, give those counts or a question."""

import random
from collections import Counter
from itertools import product

from analytics.files.questions import Question, Questions
from analytics.sources.tables.fields import MissingColumns

NAMES = {"newspaper": ("Journal", "Zeitung"), "year": ("Année", "Year"), "agency": ("Agence", "Agentur")}
VALUES = {
    "newspaper": ("Le Temps", "NZZ", "Der Bund", "La Sentinelle", "Le Progrès de la Somme"),
    "year": ("1938", "1939", "1940", "1941"),
    "agency": ("Havas", "Reuters", "DNB", "Stefani", "TASS"),
}
TOTALS = ("Total", "Tot.", "Summe", "Cumul", "Σ", "Together")
SEEDS = 200
STRAYS = ("Page", "Tirage", "Remarques", "% du total", "Lignes", "Index X")


def random_sheet(rng):
    values = {field: rng.sample(options, rng.randint(2, 3)) for field, options in VALUES.items()}
    values["year"].sort()
    counts = {key: rng.randint(1, rng.choice([30, 900])) for key in product(*values.values())}
    fields = rng.sample(list(VALUES), 3)
    split = fields.pop() if rng.random() < 0.35 else None
    across = [fields.pop() for _ in range(rng.randint(0, len(fields) - 1))]
    headed = split and rng.random() < 0.5
    tiers = len(across) == 2 and ("newspaper" in across or rng.random() < 0.6)
    total_column, total_row, stray = (rng.random() < 0.45 and rng.choice(names) for names in (TOTALS, TOTALS, STRAYS))
    side = [*fields, *([split] if split and not headed else [])]
    tables = []
    for part in values[split] if split else [None]:
        heads = list(product(*(values[field] for field in across)))
        names = [rng.choice(NAMES[field]) for field in side]
        extra = [name for name in (across and total_column, stray) if name]
        lower = [head[-1] if tiers else " ".join(head) or "Mentions" for head in heads]
        rows = [[part]] if headed else []
        if tiers:
            rows.append([""] * len(side) + [h[0] if h[1] == heads[0][1] else "" for h in heads])
        rows.append([*names, *lower, *extra])
        body = []
        for keys in product(*([part] if field == split else values[field] for field in side)):
            said = dict(zip(side, keys, strict=True)) | ({split: part} if split else {})
            cells = [counts[tuple((said | dict(zip(across, h, strict=True)))[f] for f in VALUES)] for h in heads]
            body.append([*keys, *cells, *([sum(cells)] if across and total_column else [])])
        if total_row:
            totals = [sum(row[n] for row in body) for n in range(len(side), len(body[0]))]
            body.append([total_row, *[""] * (len(side) - 1), *totals])
        tables.append(rows + [[*row, *([rng.randint(1, 99)] if stray else [])] for row in body])
    if rng.random() < 0.4:
        width = max(len(row) for table in tables for row in table) + 1
        lines = [[c for row in rows for c in [*row, *[""] * width][:width]] for rows in zip(*tables, strict=True)]
    else:
        gap = [[]] * rng.randint(0, 2)
        lines = [row for table in tables for row in (*table, *gap)]
    lines = [["Agences de presse"], []] * (rng.random() < 0.3) + lines
    return counts, lines


def test_counts_or_a_question_and_mostly_the_counts(draft, workbook):
    right = 0
    for seed in range(SEEDS):
        counts, lines = random_sheet(random.Random(seed))
        text = "\n".join(";".join(map(str, line)) for line in lines)
        try:
            understood = draft(workbook({"Feuil1": lines}) if seed % 2 else text)
        except (Question, Questions, MissingColumns):
            continue
        found = Counter()
        for row in understood.preview().itertuples():
            found[row.newspaper, row.date, row.agency] += getattr(row, "mentions", 1)
        assert found == counts, f"{seed}\n{text}"
        right += 1
    assert right > 0.8 * SEEDS
