import uuid

import pytest

from analytics.corpus import open_corpus

# Each article's year, language and text, and what was "detected" in it, with the confidence.
ARTICLES = {
    "a": (
        1931,
        "fr",
        "Paris, 3 mai. (Havas.) La Chambre a voté. Selon Reuter, Londres attend.",
        [("Havas", "Havas", 0.9)],
    ),
    "b": (
        1932,
        "fr",
        "M. Wolff, épicier, a vendu sa boutique. (Havas.)",
        [("Wolff", "Wolff", 0.5), ("Havas", "Havas", 0.8)],
    ),
    "c": (1941, "de", "Herr Wolff ist gestorben. (Stefani) =1+1", [("Wolff", "Wolff", 0.6), ("Stefani", "Havas", 0.7)]),
}


@pytest.fixture
def detect(make_corpus):
    """Store the articles under one name, as often as wanted; `change` alters each mention, or drops it."""
    name = f"review-{uuid.uuid4().hex[:8]}"

    def store(change=lambda mention: mention):
        articles, mentions = [], []
        for key, (year, language, text, credits) in ARTICLES.items():
            about = {"newspaper": language.upper(), "language": language, "year": year, "month": 5, "day": 3}
            about |= {"article_id": key, "article_key": key}
            articles.append(about | {"kind": "article", "words": len(text.split()), "text": text})
            for surface, agency, confidence in credits:
                place = {"start": text.index(surface), "end": text.index(surface) + len(surface), "context": text}
                mentions.append(
                    change(about | place | {"surface": surface, "agency": agency, "confidence": confidence})
                )
        lifelong = [{"agency": "Wolff", "plausible_from": 1800, "plausible_to": 2000}]
        make_corpus(name, articles=articles, mentions=list(filter(None, mentions)), agencies=lifelong)
        return open_corpus(name)

    return store
