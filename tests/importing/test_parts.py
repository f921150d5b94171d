"""Rows that divide a count, as by quarter, may have their total among them."""

import pytest

from analytics.files.questions import Question


def by_quarter(last, number=26):
    rows = zip(("Q1", "Q2", "Q3", "Q4", last), (5, 6, 7, 8, number), strict=True)
    return "Newspaper,Quarter,Year,Agency,Count\n" + "".join(f"Le Temps,{q},1914,Havas,{n}\n" for q, n in rows)


@pytest.mark.parametrize(("label", "number"), [("Total", 26), ("Total", 27), ("All year", 26)])
def test_a_total_labelled_in_an_unused_column_is_left_out(draft, label, number):
    assert draft(by_quarter(label, number)).mentions == 26


def test_a_sum_under_another_label_is_asked_about(draft):
    with pytest.raises(Question, match="“Year” are the sums"):
        draft(by_quarter("Year"))
    assert [draft(by_quarter("Year"), totals={"Year": answer}).mentions for answer in ("yes", "no")] == [26, 52]


def test_other_parts_and_totals_without_parts_count(draft):
    assert draft(by_quarter("Supplement", 3)).mentions == 29
    assert draft(by_quarter("Total") + "Le Matin,Total,1914,Havas,10\n").mentions == 36


def test_a_sum_without_a_label_is_asked_about(draft):
    with pytest.raises(Question, match="“blank” are the sums"):
        draft(by_quarter(""))
    assert draft(by_quarter(""), totals={"blank": "yes"}).mentions == 26


def test_a_checklist_does_not_count_its_noes(draft):
    rows = "".join(f"Le Temps,1914-08-0{day},Havas,yes\nLe Temps,1914-08-0{day},Reuter,no\n" for day in (1, 2, 3))
    table = f"Newspaper,Date,Agency,Credited?\n{rows}"
    with pytest.raises(Question, match="Credited"):
        draft(table)
    assert draft(table, columns={"mentions": "Credited?"}).mentions == 3
