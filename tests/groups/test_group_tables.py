"""Groupings as people save them, as links, and in the workspace."""

from dataclasses import replace

import pandas as pd
import pytest

from analytics.corpus import Workspace
from analytics.corpus.grouping import Grouping, Membership
from analytics.errors import WireAtlasError
from analytics.exports.citation import Citation
from analytics.files.archives import InputFile
from analytics.files.spreadsheets import to_csv, to_xlsx
from analytics.groups import find_grouping, groupings_of, own_groupings, remove_grouping, save_grouping
from analytics.groups.tables import as_table, read_grouping
from analytics.views import chart_at, visit


def read(corpus, content, name="camps.csv"):
    return read_grouping(corpus, InputFile.holding(name, content.encode() if isinstance(content, str) else content))


@pytest.mark.parametrize(
    "content",
    [
        "group,agency,from,to\nWest,Havas,,1940\nWest,Reuters,,\nEast,Havas,1941,\nEast,DNB,,\n",
        "\ufeffGROUP;Agency ;From;To\r\nWest;agence havas;;1940.0\r\n"
        "west ;Reuter;;\r\n\r\nEast;HAVAS;1941;\r\nEast;D.N.B.;-;-\r\n",
        "Mes camps;;;\n;;;\nAgence;Groupe;Début;Fin\nHavas;West;;31.12.1940\n"
        "Reuters;West;;\nHavas;East;01.01.1941;\nDNB;East;;\n".encode("cp1252"),
        "Gruppe\tAgentur\tvon\tbis\nWest\tHavas\t\t1940\n\tReuters\t\t\n"
        "East\tHavas\t1941\theute\n\tDeutsches Nachrichtenbüro\t\t\n".encode("utf-16"),
        'group,agencies,years,note\nWest,Havas,–1940,x\nWest,Reuters,,\nWest,Reuters,,\n'
        'East,Havas,since 1941,\nEast,"DNB, D.N.B.",,\n',
        "Camp;Agence;Année de début;Année de fin\nWest;Havas;;1940\nWest;Reuters;;\nEast;Havas;1941;\nEast;DNB;;\n",
        "side,agency,valid from,valid until,source\nWest,Havas,,1940,Palmer 2019\nWest,Reuters,,,\n"
        "East,Havas,1941,present,Marxen 2023\nEast,DNB,,,\n",
        to_xlsx(pd.DataFrame({"Group": ["West", "West", "East", "East"], "Agency": ["Havas", "Reuters", "Havas", "DNB"],
                              "From (year)": [None, None, 1941, None], "To (year)": [1940, None, None, None]})),
    ],
    ids=["clean", "semicolons", "french", "merged cells", "spans", "long headings", "valid from", "excel"],
)  # fmt: skip
def test_tables_as_people_save_them(press, camps, content):
    assert read(press, content).memberships == camps.memberships


@pytest.mark.parametrize(
    ("heading", "cell", "spans"),
    [
        ("years", "1914-18, 1939–1940", [(1914, 1918), (1939, 1940)]),
        ("years", "1941–present", [(1941, 9999)]),
        ("from", "1933-40", [(1933, 1940)]),
    ],
)
def test_spans_of_years(press, heading, cell, spans):
    grouping = read(press, f'group,agency,{heading}\nWest,Havas,"{cell}"\n')
    assert [(one.first, one.last) for one in grouping.memberships] == spans


@pytest.mark.parametrize("names", [("A", "b"), ("l'echo du lac", "Zürcher Bote"), ("Écho du Lac", "Der Zuercher Bote")])
def test_titles_however_they_are_spelled(press, names):
    grouping = read(press, "group,title\nX,{}\nY,{}\n".format(*names))
    assert (grouping.kind, grouping.memberships) == ("newspaper", (Membership("X", "A"), Membership("Y", "B")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            "group,agency,from,to\nWest,Havas,,1940\nEast,Agence Havas,1940,\n",
            "Havas overlap.*“West” and “East” in 1940",
        ),
        ("group,agency\nWest,Havas\nWest,Reutters\n", "Row 3.*“Reutters”. Did you mean “Reuters”"),
        ("group,newspaper\nWest,Le Monde\n", "no newspaper “Le Monde”"),
        ("group,agency,from,to\nWest,Havas,1944,1940\n", "Row 2: The years run backwards"),
        ("group,agency,from\nWest,Havas,22.06.1940\n", "whole years"),
        ("group,agency,from\nWest,Havas,40\n", "not a year"),
        ("group,agency,joined\nWest,Havas,1940\n", "“joined”.*holds years"),
        ("group,agency,from,left\nWest,Havas,1933,31.12.1940\n", "“left”.*holds years"),
        ("group,agency,until when\nWest,Havas,1940\nWest,Reuters,still\nEast,DNB,-\n", "“until when”.*holds years"),
        ("group,agency,from,to,years\nWest,Havas,1933,,1933-1940\n", "Row 2: The years “1933-1940” differ"),
        ("group,agency,from,to\nWest,Havas,?,1940\n", "Row 2: “\\?” is not a year"),
        ("group,agency,from,to\nWest,Havas,1933,#REF!\n", "Row 2: “#REF!” is not a year"),
        ("group,agency,newspaper\nWest,Havas,\nEast,,A\n", "not both"),
        ("name,place\nHavas,Paris\n", "needs the columns"),
        ("group,agency\n", "no members|needs the columns"),
        ("group,agency\n" + "West,Havas\n" * 5001, "limit"),
    ],
    ids=range(16),
)
def test_a_table_that_cannot_be_read_gets_its_cause(press, content, cause):
    with pytest.raises(WireAtlasError, match=cause):
        read(press, content)


def test_every_shipped_grouping_survives_its_table(impresso):
    assert len(groupings_of(impresso)) == 5
    for grouping in groupings_of(impresso):
        held = [one for one in grouping.memberships if grouping.kind == "agency" or one.member in grouping.ids]
        assert list(read(impresso, to_csv(as_table(impresso, grouping), for_excel=True)).memberships) == held


def test_a_link_outlives_its_grouping(press, camps):
    save_grouping(press, camps)
    link = f"groups?corpus={press.name}&groups={find_grouping(press, 'camps').address}"
    edited = replace(camps, memberships=(Membership("West", "DNB"), Membership("East", "Havas")))
    with pytest.raises(WireAtlasError, match="already have"):
        save_grouping(press, edited)
    save_grouping(press, edited, camps)
    assert own_groupings(press) == [edited]
    remove_grouping(press, edited)
    chart = chart_at(link)
    assert chart.table["one_mentions"].tolist() == [130, 130, 40, 40]
    assert "tipped to “East” in 1941" in chart.finding
    assert "West: Havas (–1940); Reuters. East: Havas (1941–); DNB." in Citation.of(chart).text()
    assert "cut short" in visit(link[:-9])[0].problems[0]


def test_an_address_never_opens_a_file(press, tmp_path):
    (file := tmp_path / "camps.csv").write_text("group,agency\nWest,Havas\n")
    assert "There is no grouping" in visit(f"trends?corpus={press.name}&groups={file}")[0].problems[0]


def test_a_colleagues_groupings_join_ones_own(make_corpus, camps, owners):
    corpus = make_corpus(counts=[("A", 1940, "Havas", 1)])
    save_grouping(corpus, camps)
    Workspace(corpus.name).restore({"groupings": [owners.as_document()]})
    assert own_groupings(corpus) == [camps, owners]
    remove_grouping(corpus, owners)
    assert own_groupings(corpus) == [camps]


@pytest.mark.parametrize("page", ["trends", "network", "newspapers", "compare", "groups", "mentions", "agencies"])
def test_a_groups_name_stays_text(press, page):
    name = "<b>O'Neil\" {x} %"
    grouping = Grouping(name, "agency", (Membership(name, "Havas"), Membership("Rest", "DNB")))
    address, blocks = visit(f"{page}?corpus={press.name}&groups={grouping.address}")
    assert address.problems == [] and "Notice" not in [type(block).__name__ for block in blocks]
    assert "<b>O'" not in str([getattr(block, "drawing", "") for block in blocks])


def test_the_older_switch_called_groups_still_draws_the_communities(press):
    url = f"network?corpus={press.name}&view=communities"
    assert chart_at(url).drawing is None
    assert chart_at(f"{url}&groups=on").drawing == chart_at(f"{url}&anyway=on").drawing is not None
