import numpy as np
import pytest

AWKWARD = 'Échos & "Nouvelles" <b>d’ici</b> </script>'


@pytest.fixture(scope="session")
def small(make_corpus):
    """Five titles whose answers can be checked on paper. `Nord` is both a newspaper and an agency."""
    counts = [
        ("a", 1900, "Nord", 30), ("a", 1901, "Nord", 10), ("a", 1903, "Nord", 60),
        ("a", 1900, "Sud", 23), ("a", 1901, "Sud", 23),  # 46 in all, but never 24 in a year
        ("b", 1900, "Nord", 24), ("b", 1900, "Sud", 72), ("b", 1901, "Sud", 24),
        ("Nord", 1900, "Est", 50),
        ("late", 1903, "Sud", 40),
        ("a", 1900, "ag", 500),  # names no agency
    ]  # fmt: skip
    years = {"a": (1900, 1901, 1903), "b": (1900, 1901, 1903), "Nord": (1900,), "late": (1903,), "quiet": (1900,)}
    titles = {"a": AWKWARD, "b": "Bell\x0b, 'The'", "Nord": "Nord", "late": "Latecomer", "quiet": "Quiet"}
    return make_corpus(
        counts=counts,
        coverage=[(code, year, 10, 100, 500_000) for code, listed in years.items() for year in listed],
        newspapers=[
            {"newspaper": code, "title": title, "country": "CH", "language": "fr" if code == "a" else "de"}
            for code, title in titles.items()
        ],
    )


@pytest.fixture(scope="session")
def counts_of():
    """Rows of counts for 1900 from a matrix of newspapers by agencies."""
    return lambda matrix: [
        (f"n{row:04}", 1900, f"a{column:03}", int(matrix[row, column])) for row, column in np.argwhere(matrix)
    ]


@pytest.fixture(scope="session")
def wide(make_corpus, counts_of):
    """2,000 newspapers and 200 agencies. Each title buys from three agencies of its own half."""
    random = np.random.default_rng(0)
    matrix = np.zeros((2000, 200), int)
    for row in range(2000):
        matrix[row, random.choice(100, 3, replace=False) + 100 * (row % 2)] = random.integers(24, 2000, 3)
    return make_corpus(counts=counts_of(matrix))
