import json

import pytest

from analytics.corpus import open_corpus
from analytics.detection.run.pipeline import detect_files

MATCH = (
    "Genève, 3 mai. (Havas.) Le match de football a été gagné par l'équipe de Servette, qui reste en tête du "
    "championnat. Les joueurs ont marqué trois buts avant la mi-temps."
)
BATTLE = (
    "Berlin, 4 mai. (Wolff.) Notre artillerie a repoussé une offensive de l'ennemi. L'infanterie a repris les "
    "tranchées après de violents combats, et nos troupes ont fait des prisonniers."
)
ADVERT = (
    "A louer, pour tout de suite, bel appartement de 3 pièces, tout confort. Prix modérés. S'adresser sous chiffre "
    "P 1234 à Publicitas. Tél. 22 14 50."
)


@pytest.fixture(scope="session")
def detected(home, tmp_path_factory):
    """Make a corpus of (id, date, text)."""

    def make(name, rows):
        path = tmp_path_factory.mktemp("texts") / f"{name}.jsonl"
        records = ({"id": key, "newspaper": "Le Matin", "date": date, "text": text} for key, date, text in rows)
        path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        detect_files([path], name, workers=1, replace=True)
        return open_corpus(name)

    return make


@pytest.fixture(scope="session")
def texts():
    return {"match": MATCH, "battle": BATTLE, "advert": ADVERT}


@pytest.fixture(scope="session")
def mixed(detected):
    """In May a match and a battle on one page, and an advert; in June a battle alone."""
    page = f"{MATCH}\n\n{BATTLE}"
    return detected(
        "mixed", [("page", "1916-05-05", page), ("advert", "1916-05-05", ADVERT), ("june", "1916-06-05", BATTLE)]
    )
