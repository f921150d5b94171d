"""XML is walked while it is parsed, so the ends of the blocks that are read fall anywhere in it."""

import random

import pytest
from lxml import etree

from analytics.errors import SourceError
from analytics.files import markup
from analytics.files.archives import InputFile


def _tree(dice, depth=0):
    element = etree.Element(dice.choice(["div", "div", "span"]) if depth else "div", id=str(dice.random()))
    element.text = "é" * dice.randrange(30)
    element.extend(_tree(dice, depth + 1) for _ in range(dice.randrange(depth == 0, 6 - depth)))
    return element


def _seen(event, element):
    return event, element.get("id"), "".join(element.itertext()) if element.tag == "span" else ""


def _expected(element):
    if element.tag != "span":
        yield _seen("start", element)
        for child in element:
            yield from _expected(child)
    yield _seen("end", element)


@pytest.mark.parametrize("html", [False, True])
@pytest.mark.parametrize("block", [7, 61, 500, 1 << 16])
def test_events_do_not_depend_on_where_blocks_end(monkeypatch, block, html):
    monkeypatch.setattr(markup, "_BLOCK", block)
    for seed in range(20):
        root = _tree(random.Random(seed))
        file = InputFile.holding("page", etree.tostring(root, method="html" if html else "xml"))
        events = markup.events(file, lambda element: element.tag == "span", html)
        assert [_seen(event, element) for event, element in events if element.get("id")] == list(_expected(root))


@pytest.mark.parametrize("content", [b"", b"words", b"<a><b/>", b"<a/><a/>", b"<x:a><b/></x:a>", b"<a>&none;</a>"])
def test_damaged_xml_is_refused(content):
    with pytest.raises(SourceError, match="not well-formed"):
        list(markup.events(InputFile.holding("page", content), lambda element: False))
