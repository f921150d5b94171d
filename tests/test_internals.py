"""The private names of Plotly and Streamlit that we lean on: each in one place, and still doing its job."""

import copy
import re

import plotly.graph_objects as go
import pytest
from streamlit import net_util
from streamlit.web.server import server_util

from analytics.figures.plotly_internals import unvalidated
from analytics.paths import ROOT
from pages.components.frame.streamlit_internals import UploadedFile, stay_offline

PRIVATE = "|".join(
    [r"\b(st|figure|go)\._\w", r"\._(data|layout)\b", r"_validate\b", r"from streamlit(\.(?!web import cli)| import)"]
)


def test_plotly_can_still_skip_its_validation():
    drawing = {"data": [{"type": "bar", "width": "wide"}], "layout": {}, "frames": [{"name": "1940"}]}
    with pytest.raises(ValueError, match="width"):
        go.Figure(copy.deepcopy(drawing))
    built = unvalidated(drawing).to_dict()
    assert (built["data"], built["frames"]) == (drawing["data"], drawing["frames"])


def test_streamlit_still_asks_for_its_address_where_we_stop_it(monkeypatch):
    for name in "get_external_ip", "get_internal_ip":
        # This fails if the name is gone, and puts the original back afterwards.
        monkeypatch.setattr(net_util, name, lambda: "192.0.2.1")
    assert server_util.is_url_from_allowed_origins("http://192.0.2.1")
    stay_offline()
    assert not server_util.is_url_from_allowed_origins("http://192.0.2.1")
    assert callable(UploadedFile.getvalue)


def test_private_names_are_used_nowhere_else():
    sources = [*ROOT.glob("analytics/**/*.py"), *ROOT.glob("pages/**/*.py"), ROOT / "app.py"]
    users = {path.name for path in sources if re.search(PRIVATE, path.read_text("utf-8"))}
    assert users == {"plotly_internals.py", "streamlit_internals.py"}
