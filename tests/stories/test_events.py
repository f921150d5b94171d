import gzip
import random
import re
from collections import defaultdict

import numpy as np
import pytest
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from analytics.stories.events.clustering import EVENT_DAYS, Report, group_events
from analytics.stories.events.headlines import lead_of
from analytics.stories.events.legibility import count_words
from analytics.stories.events.linkage import link

# In each language: two reports of a wreck, two of a fire, and one of something else.
NEWS = {
    "en": [
        "The steamer Marigold struck a reef off Cape Verran in fog, and forty passengers were drowned.",
        "Forty lives were lost when the Marigold, a coasting steamer, sank near Cape Verran yesterday.",
        "Fire destroyed the Halden cotton mill at Brackwater, and three hundred weavers are out of work.",
        "Brackwater weavers stand idle after a blaze which left nothing of Halden's cotton mill.",
        "The senate will debate the tariff on sugar next week, its chairman said.",
    ],
    "fr": [
        "Le vapeur Marigold a heurté un récif au cap Verran ; quarante passagers se sont noyés.",
        "Naufrage du MARIGOLD près du cap Verran : on compte quarante noyés à bord de ce vapeur.",
        "Un incendie a détruit la filature Halden à Brackwater, et trois cents ouvriers chôment.",
        "Les ouvriers de Brackwater sont sans travail depuis l'incendie de la filature Halden.",
        "Le sénat discutera la semaine prochaine les droits sur le sucre.",
    ],
    "de": [
        "Der Dampfer Marigold ist bei Kap Verran auf ein Riff gelaufen; vierzig Reisende ertranken.",
        "Beim Untergang des Dampfers Marigold vor Kap Verran sind vierzig Menschen umgekommen.",
        "Ein Brand hat die Spinnerei Halden in Brackwater zerstört, dreihundert Arbeiter sind brotlos.",
        "Die Arbeiter von Brackwater feiern, seit die Spinnerei Halden in Flammen aufging.",
        "Der Senat berät in der nächsten Woche über den Zoll auf Zucker.",
    ],
}


def groups(events):
    members = defaultdict(list)
    for index, event in enumerate(events):
        members[event].append(index)
    return sorted(some for event, some in members.items() if event >= 0)


def b_cubed(truth, events):
    events = np.where(events < 0, -1 - np.arange(len(events)), events)
    true, found = (np.equal.outer(labels, labels) for labels in (np.array(truth), events))
    precision, recall = (((true & found).sum(axis=1) / same.sum(axis=1)).mean() for same in (found, true))
    return 2 * precision * recall / (precision + recall)


def invented(seed, sizes, titles=40):
    """Reports that take a quarter of their words from their event's own, and the rest from a common stock."""
    draw = random.Random(seed)
    stock = ["".join(draw.choices("abcdefghijklmnop", k=6)) for _ in range(3000)]
    frequency = np.cumsum(1 / np.arange(1, 3001)).tolist()
    reports, truth = [], []
    for event, size in enumerate(sizes):
        own = ["".join(draw.choices("abcdefghijklmnop", k=6)).title() for _ in range(20)]
        for _ in range(size):
            words = draw.sample(own, 12) + draw.choices(stock, cum_weights=frequency, k=36)
            reports.append(Report(" ".join(words), 0, f"title {draw.randrange(titles)}"))
            truth.append(event)
    return reports, truth


def test_ecb_plus(shared):
    words = defaultdict(list)
    with gzip.open(shared / "labelled/events/ecbplus-dev.tsv.gz", "rt", encoding="utf-8") as lines:
        for document, _, _, word, *_ in (line.split("\t") for line in lines if line.strip()):
            words[document].append(word)
    events = group_events([Report(" ".join(text), 1, "one title") for text in words.values()])
    assert b_cubed([re.sub(r"_\d+", "", document) for document in words], events) >= 0.90


@pytest.mark.parametrize("language", NEWS)
def test_one_happening_in_other_words(language):
    assert groups(group_events([Report(text, 1, text) for text in NEWS[language]])) == [[0, 1], [2, 3]]


@pytest.mark.parametrize("titles", [1, 5, 1000])
@pytest.mark.parametrize("sizes", [[10, 10, 10], [400, 30, 3], [20, 5, 2, 2] + [1] * 500], ids=["few", "large", "lone"])
def test_sets_of_any_shape(sizes, titles):
    reports, truth = invented(1, sizes, titles)
    assert b_cubed(truth, group_events(reports)) > 0.98


def test_order_changes_nothing():
    reports, _ = invented(2, [30, 8, 3, 2] + [1] * 40)
    reports = [report._replace(day=index % 5) for index, report in enumerate(reports)]
    order = random.Random(0).sample(range(len(reports)), len(reports))
    assert group_events([reports[index] for index in order]).tolist() == group_events(reports)[order].tolist()


@pytest.mark.parametrize("seed", range(3))
def test_running_news_falls_into_episodes(seed):
    reports, _ = invented(seed, [120] + [1] * 100)
    days = np.random.default_rng(seed).integers(0, 15, len(reports))
    events = groups(group_events([report._replace(day=day) for report, day in zip(reports, days, strict=True)]))
    assert sum(map(len, events)) > 100
    assert max(np.ptp(days[members]) for members in events) < EVENT_DAYS


def test_mastheads_and_a_titles_own_adverts_are_no_events():
    reports, _ = invented(3, [1] * 100)
    advert = "Oskar Lund of Lake Street pays the best prices for old iron, rags and rubber."
    reports += [Report(advert, day, "Courier") for day in (0, 1)]
    reports += [Report(f"THE {name}\nVOL. 52\nMONDAY, JUNE 5\nPRICE TWO CENTS", 0, name) for name in ("SUN", "STAR")]
    assert groups(group_events(reports)) == []


@pytest.mark.parametrize("texts", [[], ["alone"], ["", ""], ["...", "?", ""], ["and", "and _^ uW", "rye"]])
def test_nothing_to_group(texts):
    assert group_events([Report(text, 1, "Sun") for text in texts]).tolist() == [-1] * len(texts)


def test_bare_headlines_are_news():
    texts = [*NEWS["en"], "Steamer Marigold Sinks Off Cape Verran"]
    assert groups(group_events([Report(text, 1, "Sun") for text in texts])) == [[0, 1, 5], [2, 3]]


def test_copies_are_one_event():
    assert set(group_events([Report(NEWS["en"][0], 1, "Sun")] * 300)) == {0}


@pytest.mark.parametrize("seed", range(5))
def test_linkage_equals_scipys(seed):
    pairs = np.triu_indices(60, 1)
    values = np.random.default_rng(seed).random(len(pairs[0])) ** 4
    days = np.zeros(60, dtype=int)
    found = link(sparse.coo_array((values, pairs), (60, 60)), days, days, least=0.25, span=1)
    assert groups(found) == groups(fcluster(linkage(1 - values, "average"), 0.75, "distance"))


WRECK = NEWS["en"][0]


def test_a_clean_headline_beats_rubbish_and_adverts():
    members = [
        ("STKAMKR MAR1G0LD I>OST", WRECK),
        ("BUY YOUR SHOES AT LUND'S", WRECK),
        ("STEAMER MARIGOLD LOST", WRECK),
        ("", WRECK),
    ]
    assert lead_of(members) == (2, "STEAMER MARIGOLD LOST", WRECK)
    assert lead_of(members[::-1]) == (1, "STEAMER MARIGOLD LOST", WRECK)
    assert lead_of(members[:2]).headline == ""


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("| i MARIGOLD STRIKES REEF Forty Are Drowned in a Fog", "MARIGOLD STRIKES REEF"),
        ("Steamer Marigold Lost. Owners Say Nothing.", "Steamer Marigold Lost"),
        ("Forty Pas sengers Drowned", "Forty Passengers Drowned"),
        ("Le naufrage du Marigold", "Le naufrage du Marigold"),
        ("Marigold", "Marigold"),
        ("Marigold : primes en hausse de 30 %", "Marigold : primes en hausse de 30 %"),
        ("Die „Marigold“ gesunken", "Die „Marigold“ gesunken"),
    ],
)
def test_headlines_are_tidied(printed, shown):
    assert lead_of([(printed, WRECK)], count_words([WRECK] * 3)).headline == shown


@pytest.mark.parametrize(
    "sentence",
    [
        "W. J. Hale and Mrs. Hale left at 3 p. m. for a visit to Gen. Marsh in Brackwater.",
        "Wie amtlich gemeldet wird, ist der Dampfer am 3. Juni bei St. Verran gesunken.",
        "Le président du conseil a reçu hier matin M. Halden, député du Nord.",
    ],
)
def test_first_sentence(sentence):
    assert lead_of([("", f".—{sentence.replace(' ', chr(10), 3)} Next comes more.")]).sentence == sentence
