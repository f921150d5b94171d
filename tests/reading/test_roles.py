"""All text here is invented. The credit stands between two bars."""

import pytest

from analytics.reading.dispatches import cut
from analytics.reading.roles import role_of

SIGNS = [
    "The pier is mended.\nIly |Unlted Tress|.\nLOXDOX. Jnne S The pier was mended.",
    "PIER MENDED\nHerald |A. P.| Leased Wire\n1.1. PASO. June 2!.Th pier was mended.",
    "PIER MENDED\nBy |Associated Press|.\nLondon, June 3.—The pier was mended.",
    "PIER MENDED\n(By Review |A. P.| Leased Wire)\nLondon, June 3.—The pier was mended.",
    "By the |United Press|\nThe pier was mended.",
    "Paris, 8. (|Havas|.) — La jetée est réparée.",
    "Bern, 3. Mai. |ag.| Die Mole ist ausgebessert.",
    "Sturm. Meldung des |Reuterschen| Büros. Haag, 12. September. Die Mole hält.",
    "La jetée est réparée. (ats, |afp|, ap)",
    "La jetée est réparée. |ATS|",
    "Turnier in Bern |Si|. Das Spiel fiel aus.",
    "PIER MENDED\n|United Tress| Service\nTOLEDO, June 3. The pier was mended.",
    "Die Mole ist ausgebessert, |sda|",
    "The pier was mended.—|Reuter|.",
]
CITED = [
    "London, June 3.—The mayor told the |Associated Press| that the pier was mended.",
    "London, June 3.—The pier was mended, says a dispatch to the\n|Associated Press|.\nIt is long.",
    "Paris, 8. (Havas.) — Selon |Havas|, la jetée est réparée.",
    "La jetée est réparée, annonce l'agence |Tass|.",
    "La jetée (longue de cent mètres selon |Reuter|) est réparée.",
    "Haag, 3. Mai. |Reuter| meldet, die Mole sei ausgebessert.",
    "Die Mole hält. Wie |Wolff| erfährt, ist sie neu.",
]
PICTURE = [
    "La jetée après la tempête. (Bélino |AP|)",
    "La jetée. (Téléphoto |AP|) MADRID (AFP). — La jetée est réparée depuis hier.",
    "La jetée. (Keystone/|AP|)",
    "Die neue Mole. Bild: |dpa|",
    "Die neue Mole. (|dpa|-Foto)",
    "The new pier. (|AP| Wirephoto)",
    "The new pier.\nPhoto by American |Press Association|.",
]


@pytest.mark.parametrize("earlier", ["", "Rome, 2 mai. — Le port est ouvert depuis ce matin à tous les navires.\n"])
@pytest.mark.parametrize(
    ("marked", "role"),
    [(text, role) for role, texts in {"signs": SIGNS, "cited": CITED, "picture": PICTURE}.items() for text in texts],
)
def test_role(earlier, marked, role):
    before, name, after = (earlier + marked).split("|")
    text = before + name + after
    assert role_of(text, len(before), len(before + name), cut(text)) == role
