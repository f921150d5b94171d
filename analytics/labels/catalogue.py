"""The labels that the shipped model gives, and their colours."""

from analytics.paths import DATA

FOLDER = DATA / "labels"
TOPIC, GENRE, ADVERT = "topic", "genre", "advert"
# The top level of IPTC's Media Topics. The commonest have the colours that are easiest to tell apart.
_TOPIC_COLOURS = {
    "arts": "#CC79A7",
    "conflict": "#D55E00",
    "crime": "#4D4033",
    "disaster": "#882255",
    "economy": "#E69F00",
    "education": "#6699AA",
    "environment": "#225522",
    "health": "#EE8877",
    "human_interest": "#56B4E9",
    "labour": "#999933",
    "lifestyle": "#C9A66B",
    "politics": "#0072B2",
    "religion": "#7B5EA7",
    "science": "#332288",
    "society": "#8C6D4F",
    "sport": "#009E73",
    "weather": "#8A97A0",
}
_GENRE_COLOURS = {
    "news": "#0072B2",
    "opinion": "#D55E00",
    ADVERT: "#E69F00",
    "notice": "#009E73",
    "listing": "#56B4E9",
    "literary": "#CC79A7",
}
TOPICS, GENRES = tuple(_TOPIC_COLOURS), tuple(_GENRE_COLOURS)
KINDS = {TOPIC: TOPICS, GENRE: GENRES}
COLOURS = _TOPIC_COLOURS | _GENRE_COLOURS
