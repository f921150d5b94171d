import pandas as pd
import pytest

from analytics.corpus import Selection
from analytics.errors import SelectionError
from analytics.network.density import density
from analytics.network.history import node_history, structure


def test_the_reference_years(impresso):
    table = density(impresso).set_index("year").drop(columns="caution")
    expected = {1913: (8, 22, 8), 1914: (27, 22, 8), 1938: (41, 22, 12), 1939: (59, 22, 12), 1970: (45, 16, 10)}
    for year, (links, newspapers, agencies) in expected.items():
        assert table.loc[year].tolist() == pytest.approx([links, newspapers, agencies, links / newspapers / agencies])


def test_all_43_values_of_the_study(impresso, shared):
    printed = pd.read_csv(shared / "figures" / "thesis_density.csv", index_col="year")["density"]
    computed = density(impresso, method="thesis").set_index("year")["density"]
    assert len(printed) == 43
    # The study prints three decimals, and some values are exactly half way, such as 0.2625.
    assert computed[printed.index].tolist() == pytest.approx(printed.tolist(), abs=0.0005 + 1e-12)


def test_selected_years_do_not_change_the_studys_values(impresso):
    whole = density(impresso, method="thesis").set_index("year")
    part = density(impresso, Selection(years=(1938, 1940)), method="thesis").set_index("year")
    assert part.equals(whole.loc[1938:1940])


def test_structure_by_hand(small):
    table = structure(small).set_index("year")
    # Nothing of 1902 is digitised, so it is a gap and not a zero.
    assert table.index.tolist() == [1900, 1901, 1903]
    assert table["links"].tolist() == [4, 1, 2]
    assert table["density"].tolist() == pytest.approx([4 / (4 * 3), 1 / (2 * 3), 2 / (3 * 3)])
    # In 1900, b joins Nord to Sud and Est stands apart.
    assert table["components"].tolist() == [2, 1, 2]
    assert table.at[1900, "effective_agencies"] == pytest.approx(199**2 / (54**2 + 95**2 + 50**2), abs=1e-4)
    assert table.at[1903, "effective_agencies"] == pytest.approx(1 / (0.6**2 + 0.4**2), abs=1e-4)


def test_years_without_links_have_no_components(small):
    assert structure(small, min_mentions=1000)["components"].tolist() == [0, 0, 0]


def test_a_history_ignores_the_selected_years_and_tells_the_kinds_apart(small):
    history, digitised = node_history(small, Selection(years=(1900, 1900)), "agency:Nord")
    assert history[["year", "newspaper", "mentions"]].to_numpy().tolist() == [
        [1900, "a", 30],
        [1900, "b", 24],
        [1903, "a", 60],
    ]
    history, digitised = node_history(small, Selection(), "newspaper:Nord")
    assert (history["agency"].tolist(), digitised) == (["Est"], [1900])


@pytest.mark.parametrize("options", [{"method": "guess"}, {"min_mentions": 0}])
def test_bad_options_get_a_sentence(small, options):
    with pytest.raises(SelectionError):
        density(small, **options)


def test_density_divides_by_the_selected_agencies_only(impresso):
    row = density(impresso, Selection(agencies="Havas", years=(1938, 1938))).iloc[0]
    assert (row["agencies"], row["newspapers"], row["density"]) == (1, 22, row["links"] / 22)
