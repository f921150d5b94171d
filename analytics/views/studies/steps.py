"""A study told step by step: the `step` of the address says which of its views is shown."""

from collections.abc import Mapping
from itertools import groupby

from analytics.studies import KeptView, Study
from analytics.views.address import Address, Changes


def to_step(step: str | None) -> Changes:
    # Each step has its own measures and titles.
    return {"step": step, "measure": None, "title": None} if step else {}


def current_step(address: Address, study: Study) -> KeptView:
    step = address.one_of("step", {view.id: view.label for view in study.views})
    return next(view for view in study.views if view.id == step)


def choose_step(address: Address, study: Study, labels: Mapping[str, str] | None = None) -> KeptView:
    """Note a row of steps for each part of the study."""
    chosen = current_step(address, study)
    for place, (part, views) in enumerate(groupby(study.views, lambda view: view.part)):
        options = {view.id: view.label for view in views}
        options = {step: labels[step] for step in options} if labels else options
        value = chosen.id if chosen.id in options else None
        address.add("steps", part or "Steps", f"step-{place}", value, options, changes=to_step, wrap=True)
        address.new_row()
    return chosen


def neighbours(study: Study, view: KeptView) -> dict[str, KeptView]:
    place = study.views.index(view)
    ways = {"Back": place - 1, "Next": place + 1}
    return {way: study.views[other] for way, other in ways.items() if 0 <= other < len(study.views)}
