"""Invented newspapers of invented towns, and what is planted in them."""

from typing import NamedTuple


class Title(NamedTuple):
    newspaper: str
    title: str
    country: str
    language: str
    first: int
    last: int
    issues_a_week: int
    # The two camps buy from different agencies. They mostly follow language, but not always.
    camp: str


TITLES = (
    Title("aubrenne", "Courrier d’Aubrenne", "CH", "fr", 1850, 2000, 6, "west"),
    Title("valmorin", "Gazette de Valmorin", "CH", "fr", 1850, 1991, 6, "west"),
    Title("clairlac", "L’Écho de Clairlac", "CH", "fr", 1872, 2000, 6, "west"),
    Title("montessert", "La Vigie de Montessert", "CH", "fr", 1881, 2000, 6, "west"),
    Title("orvaux", "Le Réveil d’Orvaux", "CH", "fr", 1895, 1972, 3, "west"),
    Title("sarnelle", "Feuille d’avis de Sarnelle", "CH", "fr", 1860, 1965, 3, "west"),
    Title("brevanne", "Le Phare de Brévanne", "CH", "fr", 1919, 2000, 6, "west"),
    Title("prelaine", "Tribune de Prélaine", "CH", "fr", 1902, 2000, 3, "east"),
    Title("erlenbrugg", "Erlenbrugger Zeitung", "CH", "de", 1850, 2000, 6, "east"),
    Title("tannwil", "Tannwiler Tagblatt", "CH", "de", 1856, 2000, 6, "east"),
    Title("rietfelden", "Rietfelder Nachrichten", "CH", "de", 1868, 2000, 6, "east"),
    Title("aarmatt", "Aarmatter Bote", "CH", "de", 1888, 1978, 3, "east"),
    Title("folmensee", "Der Folmenseer Beobachter", "CH", "de", 1905, 2000, 6, "east"),
    Title("gruenikon", "Grünikoner Volksblatt", "CH", "de", 1875, 1950, 3, "east"),
    Title("hallstetten", "Hallstetter Abendpost", "CH", "de", 1925, 2000, 6, "west"),
    Title("uetlingen", "Ütlinger Wochenblatt", "CH", "de", 1850, 1935, 1, "east"),
    Title("belrive", "Le Messager de Belrive", "LU", "fr", 1865, 2000, 6, "west"),
    Title("roserange", "L’Avenir de Roserange", "LU", "fr", 1890, 1960, 3, "west"),
    Title("clervange", "Journal de Clervange", "LU", "fr", 1922, 2000, 3, "west"),
    Title("alzingrod", "Alzingroder Zeitung", "LU", "de", 1852, 2000, 6, "east"),
    Title("wolmeringen", "Wolmeringer Landbote", "LU", "de", 1884, 1985, 3, "east"),
    Title("sauerfels", "Sauerfelser Anzeiger", "LU", "de", 1899, 2000, 6, "east"),
    Title("eischborn", "Eischborner Tageblatt", "LU", "de", 1913, 2000, 6, "east"),
    Title("moselried", "Moselrieder Stimme", "LU", "de", 1908, 1970, 3, "west"),
)

# Newspaper, year, former supplier, new supplier.
HANDOVERS = (("clairlac", 1962, "AFP", "AP"), ("tannwil", 1970, "ag", "ATS-SDA"))
# Newspaper, year, and the factor by which its rate changes for good.
BREAKS = (("rietfelden", 1982, 0.2), ("montessert", 1955, 0.22))
# Newspaper, first and last year with nothing digitised.
GAPS = (
    ("valmorin", 1917, 1919),
    ("belrive", 1941, 1944),
    ("roserange", 1941, 1944),
    ("clervange", 1941, 1944),
)
# Newspaper and year in which nine tenths of the text is lost.
LOST_TEXT = (("erlenbrugg", 1937),)
# Agency, first and last year in which it is credited although it did not exist.
MISDATED = (("DPA", 1936, 1942), ("Havas", 1945, 1952))
# The years with planted stories, the titles that print them three days late, and those that cut them.
STORY_YEARS = range(1934, 1954)
LATE, CUTTING = ("orvaux", "aarmatt", "roserange"), ("sarnelle", "gruenikon", "moselried")


def title_number(number: int) -> Title:
    """Larger corpora repeat the titles with a number, and without their planted stories."""
    round_, place = divmod(number, len(TITLES))
    model = TITLES[place]
    if round_ == 0:
        return model
    return model._replace(newspaper=f"{model.newspaper}{round_ + 1}", title=f"{model.title} {round_ + 1}")
