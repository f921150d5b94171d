"""The network of one period, and of several."""

from dataclasses import replace

from analytics.corpus.names import Names
from analytics.exports.network_files import NetworkView
from analytics.figures.chart import Chart
from analytics.figures.finishing import finished
from analytics.figures.network.metrics import history_chart
from analytics.figures.network.periods import animation_chart, link_changes_chart, linked_periods, periods_chart
from analytics.network.graph import AGENCY, NEWSPAPER
from analytics.network.history import around, node_history
from analytics.network.periods import STUDY_PERIODS, Periods, every, link_changes, links_by_period
from analytics.periods import halves
from analytics.views.address import Address
from analytics.views.blocks import Blocks, Note
from analytics.views.network import files
from analytics.wording import name_of, say, sentences
from analytics.wording.cautions import why_absent
from analytics.wording.network import link_changes_words, network_words, node_words


def _layout(address: Address) -> str:
    return address.choice("Layout", "layout", {"columns": "Two columns", "force": "By force"})


def _silent(address: Address) -> bool:
    return address.switch("Silent titles", "silent", help="Also show titles that were digitised but have no link.")


def graph(address: Address, view: NetworkView) -> Blocks:
    corpus = view.corpus
    view = replace(view, layout=_layout(address), silent=_silent(address))
    network = view.snapshot()
    labels, node = network.nodes["label"].to_dict(), address.typed("node") or None
    kind, _, code = (node or "").partition(":")
    if node and (kind not in (AGENCY, NEWSPAPER) or code not in corpus.names[kind]):
        # A group, or a member, has no node while the other is drawn.
        grouping = view.selection.grouping
        if not (grouping and code in (*grouping.groups, *grouping.ids)):
            address.ignore(f"“{code or node}” is not in this corpus.")
        node = None
    # A node that a new period or threshold has dropped stays chosen, and comes back with its links.
    options = Names("node", labels | ({node: name_of(corpus, kind, code)} if node else {}))
    address.add("menu", "Isolate", "node", node, options, placeholder="Click a node, or choose", width=250)
    if node in labels:
        view = replace(view, focus=node)
        yield replace(
            view.chart(), finding=node_words(network.nodes.loc[node]), summary=network.nodes.loc[[node]].reset_index()
        )
    else:
        absent = say("network.not_in", node=options[node]) if node else ""
        why = why_absent(corpus, view.selection.but(agencies=code)) if kind == AGENCY and node else ""
        yield replace(
            view.chart(),
            finding=sentences(
                absent, why, network_words(network), say("stories.counted_in") if corpus.credited else ""
            ),
        )
    yield files.offer(whole=files.snapshots(view), series=files.series(view) if len(network.links) else [])
    if node:
        history, digitised = node_history(corpus, view.selection, node, min_mentions=view.min_mentions)
        if history.empty:
            yield Note("The corpus gives it no link in any other year either.")
        else:
            own = around(view.selection, node)
            yield finished(
                history_chart(corpus, kind, options[node], history, digitised), corpus, own, scope=view.scope(own)
            )


def periods(address: Address, view: NetworkView) -> Blocks:
    shown = address.choice(
        "Periods", "periods", {"study": "The study’s six", "two": "Two side by side", "play": "Play"}
    )
    yield from {"study": _six, "two": _two, "play": _play}[shown](address, view)


def _of_periods(chart: Chart, view: NetworkView, found: Periods, **changes: str) -> Chart:
    return finished(chart, view.corpus, found.covering, scope=view.scope(periods=found.years), **changes)


def _six(address: Address, view: NetworkView) -> Blocks:
    view = replace(view, silent=_silent(address))
    found = links_by_period(view.corpus, view.selection, STUDY_PERIODS, min_mentions=view.min_mentions)
    yield (
        chart := _of_periods(
            periods_chart(view.corpus, found, say("periods.study_title"), silent=view.silent), view, found
        )
    )
    yield files.offer(each=files.archive(view, "Six periods", STUDY_PERIODS, chart.scope))


def _two(address: Address, view: NetworkView) -> Blocks:
    earlier, later = halves(view.corpus, view.selection)
    before, after = address.period("From", "before", earlier), address.period("To", "after", later)
    view = replace(view, silent=_silent(address))
    found, changes = link_changes(
        view.corpus, view.selection, before=before, after=after, min_mentions=view.min_mentions
    )
    chart = link_changes_chart(view.corpus, found, changes, silent=view.silent)
    yield (chart := _of_periods(chart, view, found, finding=link_changes_words(found, changes)))
    yield files.offer(each=files.archive(view, "Both periods", (before, after), chart.scope))


def _play(address: Address, view: NetworkView) -> Blocks:
    by = address.choice("By", "by", {"decade": "Decade", "year": "Year"})
    view = replace(view, layout=_layout(address), silent=_silent(address))
    found = links_by_period(
        view.corpus, view.selection, every(view.corpus, view.selection, by), min_mentions=view.min_mentions
    )
    steps = linked_periods(found)
    # A year opens the period that holds it, or else the nearest, so that a change of step or years keeps the place.
    year = (address.years("at") or (0, 0))[0]
    at = next((period for period, (_, last) in steps.items() if year <= last), list(steps)[-1])
    chart = animation_chart(view.corpus, found, layout=view.layout, silent=view.silent, at=at)
    yield finished(chart, view.corpus, view.selection, scope=view.scope())
    yield files.offer(series=files.series(view))
