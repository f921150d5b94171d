"""What did the occupation of 1940-44 do to the sources of Luxembourg's press?"""

YEARS = (1930, 1949)
OCCUPATION = (1940, 1944)
WORT, OBERMOSEL, TAGEBLATT = "luxwort", "obermosel", "tageblatt"
