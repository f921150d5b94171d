"""Tables to fill in. Their example rows are invented."""

import pandas as pd

_PAPER, _OTHER = "Example Gazette", "Example Courier"

TEMPLATES = {
    "mentions": pd.DataFrame(
        [
            (_PAPER, "1940-05-10", "Havas", "a1", "fr", "CH", "Havas", "Paris, 10 (Havas). Invented text."),
            (_PAPER, "1940-05-10", "Reuters", "a1", "fr", "CH", "Reuter", "Londres, 10 (Reuter). Invented text."),
            (_OTHER, "1940-06", "DNB", "a2", "de", "LU", "D.N.B.", "Berlin (D.N.B.). Invented text."),
        ],
        columns=["newspaper", "date", "agency", "article_id", "language", "country", "surface", "context"],
    ),
    "counts": pd.DataFrame(
        [(_PAPER, 1940, "Havas", 120), (_PAPER, 1940, "Reuters", 85), (_OTHER, 1941, "DNB", 240)],
        columns=["newspaper", "year", "agency", "mentions"],
    ),
    "coverage": pd.DataFrame(
        [(_PAPER, 1940, 305, 18_000, 6_100_000), (_OTHER, 1940, 150, 7_500, 2_400_000)],
        columns=["newspaper", "year", "issues", "items", "words"],
    ),
    "newspapers": pd.DataFrame(
        [(_PAPER, "The Example Gazette", "CH", "fr"), (_OTHER, "The Example Courier", "LU", "de")],
        columns=["newspaper", "title", "country", "language"],
    ),
    "agencies": pd.DataFrame(
        [("EXA", "Example Agency", "Switzerland", 1920, 1955, "Agence Exemple|Ex. Ag.")],
        columns=["agency", "name", "country", "founded", "closed", "spellings"],
    ),
}
