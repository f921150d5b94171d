import pytest

from analytics.sources.articles.file_names import dates_of, newspaper_of
from analytics.sources.choices import Choices


@pytest.mark.parametrize(
    ("name", "newspaper", "date"),
    [
        ("Le Matin/1914/06.08.1914.txt", "Le Matin", "1914-08-06"),
        ("Le Matin/1914/06-08-1914.txt", "Le Matin", "1914-08-06"),
        ("Le Matin/1914/06.08.txt", "Le Matin", "1914"),
        ("Le Matin/1914/08-06.txt", "Le Matin", "1914-08-06"),
        ("Sources/1914-08-05 Le Temps.txt", "Le Temps", "1914-08-05"),
        ("Sources/1914-08-05 Le Temps (copie).txt", "Le Temps", "1914-08-05"),
        ("Sources/1914-08-05 Der Bund p2.pdf", "Der Bund", "1914-08-05"),
        ("Le Temps/1914-08-05 Daily news.txt", "Le Temps", "1914-08-05"),
        ("Vorwärts/1914-08-05 Der Krieg.txt", "Vorwärts", "1914-08-05"),
        ("Vorwärts/1914-08-05 Abendblatt.txt", "Vorwärts", "1914-08-05"),
    ],
)
def test_a_folder_does_not_garble_what_a_name_says(name, newspaper, date):
    read = dates_of([name], Choices(date_order="dmy"), lambda note: None)[name]
    assert (newspaper_of(name), str(read)) == (newspaper, date)
