"""The screen's colours stay apart for readers who lack one kind of cone."""

from itertools import combinations

import numpy as np
import pytest
from colorspacious import cspace_convert

from analytics.corpus.merged import group_colours
from analytics.figures.style import HEAT, OTHER, PAPER, SERIES
from analytics.names import catalogue

# Machado, Oliveira and Fernandes's simulation (2009), at full severity.
VISIONS = [None, "protanomaly", "deuteranomaly", "tritanomaly"]
# Each with the least distance in CAM02-UCS, where black and white are 100 apart. The more colours, the less room.
PALETTES = {
    "agencies": (catalogue()["colour"].dropna().to_dict() | {"other": OTHER, "paper": PAPER}, 8),
    "series": ({colour: colour for colour in (*SERIES, OTHER, PAPER)}, 10),
    "sides of a war": ({side: group_colours([])[side] for side in ("Axis", "Allies", "Vichy", "Neutral")}, 10),
}


def seen(colour, vision):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    if vision:
        rgb = cspace_convert(rgb, {"name": "sRGB1+CVD", "cvd_type": vision, "severity": 100}, "sRGB1").clip(0, 1)
    return cspace_convert(rgb, "sRGB1", "CAM02-UCS")


def merged(colours, vision, least):
    places = {name: seen(colour, vision) for name, colour in colours.items()}
    return [pair for pair in combinations(places, 2) if np.linalg.norm(places[pair[0]] - places[pair[1]]) < least]


def test_the_check_catches_a_red_and_a_green_of_one_lightness():
    colours = {"red": "#B8433A", "green": "#176B3A"}
    assert (merged(colours, None, 8), merged(colours, "protanomaly", 8)) == ([], [("red", "green")])


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("palette", PALETTES)
def test_no_two_colours_merge(palette, vision):
    colours, least = PALETTES[palette]
    assert merged(colours, vision, least) == []


@pytest.mark.parametrize("vision", VISIONS)
def test_the_heat_map_grows_darker_for_everyone(vision):
    assert all(np.diff([seen(colour, vision)[0] for _, colour in HEAT]) < -10)
