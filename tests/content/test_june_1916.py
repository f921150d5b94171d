"""The map of three real days shows the two party conventions, the Mexican border and the capitals at war."""

import json
import tarfile

from analytics.detection.run import detect_files
from analytics.views import chart_at

DAYS = {"19160608": "1916-06-08", "19160615": "1916-06-15", "19160622": "1916-06-22"}


def test_the_map_of_june_1916(shared, tmp_path):
    rows = []
    with tarfile.open(shared / "us-1916" / "june-july.tar.gz") as archive:
        for page in archive:
            *_, day, name = f"/{page.name}".split("/")
            if page.isfile() and day in DAYS:
                text, title = archive.extractfile(page).read().decode(), name.partition("-")[0]
                rows.append({"id": day + name, "newspaper": title, "date": DAYS[day], "country": "US", "text": text})
    (path := tmp_path / "pages.jsonl").write_text("\n".join(map(json.dumps, rows[::2])))
    detect_files([path], "june", replace=True)

    table = chart_at("content?corpus=june&between=play&by=day").table
    leading = table.groupby("period")["place"].agg(lambda places: " ".join(places[:4]))
    assert leading["1916-06-08"].startswith("Chicago") and "St. Louis" in leading["1916-06-15"]
    assert "El Paso" in leading["1916-06-22"] and "Chicago" not in leading["1916-06-22"]
    names = " ".join(chart_at("content?corpus=june").drawing["data"][-1]["text"])
    for town in "Washington", "Chicago", "St. Louis", "El Paso", "London", "Paris", "Berlin", "Petrograd":
        assert town in names
