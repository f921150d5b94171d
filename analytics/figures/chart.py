"""A figure together with what a reader needs to understand, check and cite it."""

from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go


@dataclass(frozen=True)
class Chart:
    title: str
    # What is measured, and out of what.
    note: str
    figure: go.Figure
    table: pd.DataFrame
    # The columns that identify a row. With two or more, the last can be spread into a wide table.
    keys: tuple[str, ...] = ()
    # Set where the chart shows something other than the sidebar's selection.
    selection: str | None = None
    # The numbers are the study's published ones, whichever corpus is open.
    published: bool = False
    # Off for a chart that is itself about thin text or weak detection.
    cautioned: bool = True
