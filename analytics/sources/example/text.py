"""Invented text around the simulated credits: one paragraph for each."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.sources.example.mentions import APART

# Later sentences grow commoner with the years, so that a search has something to show.
_SENTENCES = {
    "fr": (
        "La diligence de Valmorin a versé dans la neige, sans blessé.",
        "Le prix du blé a baissé au marché d’Aubrenne.",
        "L’orage a coupé le télégraphe entre Clairlac et Orvaux.",
        "Le chemin de fer de Montessert a été inauguré ce matin.",
        "Selon l’agence, les délégués de Belrive ont signé le traité.",
        "Les ouvriers de Roserange sont en grève depuis trois jours.",
        "Le conseil de Prélaine a voté le budget des écoles.",
        "Un chœur de Sarnelle a chanté pour la première fois à la radio.",
        "L’aéroport de Brévanne reste fermé à cause du brouillard.",
        "La télévision de Clervange émettra en couleurs.",
    ),
    "de": (
        "Die Postkutsche nach Tannwil blieb im Schnee stecken.",
        "Auf dem Markt von Aarmatt ist der Weizen billiger geworden.",
        "Ein Gewitter hat den Telegraphen bei Rietfelden unterbrochen.",
        "Die Eisenbahn nach Folmensee wurde heute eröffnet.",
        "Die Abgeordneten von Alzingrod haben den Vertrag unterzeichnet.",
        "In Sauerfels dauert der Streik schon drei Tage.",
        "Der Große Rat von Erlenbrugg hat eine neue Straße beschlossen.",
        "Ein Chor aus Grünikon sang zum ersten Mal im Radio.",
        "Der Flughafen von Hallstetten bleibt wegen Nebels geschlossen.",
        "Das Fernsehen von Wolmeringen sendet nun in Farbe.",
    ),
}
_EACH = len(_SENTENCES["fr"])
_BREAK = "\n\n"


def with_text(mentions: pa.Table, seed: int) -> dict[str, pa.Table]:
    """The `mentions`, which come article by article, with their places in the text of the `articles`."""
    random, rows = np.random.default_rng([seed, 2]), np.arange(len(mentions))
    ids, year = mentions["article_id"].combine_chunks(), mentions["year"].to_numpy()
    first = np.flatnonzero(np.append(True, pc.not_equal(ids[1:], ids[:-1]).to_numpy(zero_copy_only=False)))
    age = (year - year.min()) / max(np.ptp(year), 1)
    opening = np.clip(random.normal(age * 0.8 - 0.05, 0.12) * _EACH, 0, _EACH - 2).astype(int)
    language = pc.index_in(mentions["language"], pa.array(list(_SENTENCES))).to_numpy() * _EACH
    sentences = pa.array([sentence for group in _SENTENCES.values() for sentence in group])
    body = (sentences.take(language + opening + step) for step in (0, 1))
    paragraphs = pc.binary_join_element_wise(mentions["context"].combine_chunks(), *body, " ")

    lengths = pc.utf8_length(paragraphs).to_numpy() + len(_BREAK)
    before = lengths.cumsum() - lengths
    offset = before - before[first[np.searchsorted(first, rows, "right") - 1]]
    text = pc.binary_join(pa.ListArray.from_arrays(np.append(first, len(rows)), paragraphs), _BREAK)
    placed = {end: mentions[end].to_numpy() % APART + offset for end in ("start", "end")} | {"article_key": ids}
    shared = ("newspaper", "language", "year", "month", "day", "article_id")
    articles = {name: mentions[name].take(first) for name in shared} | {
        "article_key": ids.take(first),
        "kind": pa.repeat("article", len(first)),
        "words": pc.add(pc.count_substring_regex(text, r"\s+"), 1),
        "text": text,
    }
    kept = dict(zip(mentions.column_names, mentions.columns, strict=True))
    return {"mentions": pa.table(kept | placed), "articles": pa.table(articles)}
