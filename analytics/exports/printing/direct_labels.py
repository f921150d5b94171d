"""Put names where there is room for them: inside a band, beside a line, around a point."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image, ImageDraw
from scipy import ndimage

from analytics.exports.printing.curves import set_beside
from analytics.exports.printing.inks import kind_of
from analytics.exports.printing.lettering import SMALL, width_of, words_of
from analytics.exports.printing.panels import Panels
from analytics.figures.style import Spec

Shapes = Sequence[np.ndarray]
_AROUND = ("bottom center", "top center", "middle right", "middle left", "top right", "bottom right", "top left",
           "bottom left")  # fmt: skip
_HEIGHT, _MAP_PER_NAME = 9, 2400


def _covered(axes: Axes, shapes: Shapes, filled: bool) -> np.ndarray:
    """Which square points of a panel the shapes touch."""
    image = Image.new("1", (max(1, int(axes.bbox.width)), max(1, int(axes.bbox.height))))
    pen = ImageDraw.Draw(image)
    for shape in shapes:
        corners = (axes.transData.transform(shape) - axes.bbox.p0).ravel().tolist()
        (pen.polygon if filled else pen.line)(corners * (1 + (len(shape) < 2)), fill=1)
    return np.array(image)


def label_series(panels: Panels, drawn: Sequence[tuple[Spec, Shapes]], names: set[str]) -> None:
    """The key names every series; this spares the reader the way there."""
    taken = [text.get_window_extent() for text in panels.labels]
    for axes in panels.axes.values():
        own = [(trace, shapes) for trace, shapes in drawn if panels.of(trace) is axes and kind_of(trace) != "mark"]
        masks = [_covered(axes, shapes, kind_of(trace) == "fill") for trace, shapes in own]
        for (trace, _), mask in zip(own, masks, strict=True):
            if trace.get("name") not in names or not mask.any():
                continue
            name, filled = words_of(trace["name"]), kind_of(trace) == "fill"
            size = _HEIGHT, int(width_of(name, SMALL)) + 4
            if filled:
                # Across the gaps between bars, but not across a bar that is missing.
                scores = _inside(ndimage.binary_closing(mask, np.ones((1, 5))), size)
            else:
                scores = _beside(
                    mask, np.any([np.zeros_like(mask), *(one for one in masks if one is not mask)], 0), size
                )
            for box in taken:
                (left, foot), (right, top) = box.get_points() - axes.bbox.p0
                rows, columns = (
                    slice(max(0, int(low - length / 2)), max(0, int(high + length / 2) + 2))
                    for low, high, length in ((foot, top, size[0]), (left, right, size[1]))
                )
                scores[rows, columns] = 0
            if scores.max() > 0:
                up, right = np.unravel_index(scores.argmax(), scores.shape)
                plate = {"facecolor": panels.inks.paper, "linewidth": 0, "pad": 0.9}
                x, y = axes.bbox.p0 + np.array([right, up]) + 0.5
                taken.append(panels.write(name, x, y, ha="center", va="center", bbox=plate).get_window_extent())


def _inside(band: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    # Some of the band must show above and below its label.
    fits = ndimage.minimum_filter(band, (size[0] + 3, size[1] + 2), mode="constant")
    return np.asarray(ndimage.distance_transform_edt(fits))


def _beside(line: np.ndarray, others: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """Clear of every line, close to this one, and plainly further from the rest."""
    free = ndimage.minimum_filter(~(line | others), (size[0] + 3, size[1] + 3), mode="constant")
    near, far = (
        ndimage.distance_transform_edt(~ndimage.maximum_filter(mask, size)) if mask.any() else np.full(mask.shape, 99)
        for mask in (line, others)
    )
    hugging = ndimage.uniform_filter(ndimage.distance_transform_edt(~line), size)
    return np.where(free & (near <= 3) & (far > near + 4), np.minimum(far, 15) / (hugging + 1), 0)


def _overlaps(box: Bbox, others: Sequence[Bbox]) -> bool:
    # A line of type has some air above and below its letters.
    inner = Bbox(box.get_points() + np.array([(0.1, 0.6), (-0.1, -0.6)]))
    return bool(inner.count_overlaps(others))


def untangle(panels: Panels, names: Sequence[tuple[Text, float, Axes]]) -> tuple[int, int]:
    """Move the names of points off each other, and off the other named points.

    Returns how many moved, and how many found no place and are left out.
    """
    movable = {text for text, *_ in names}
    taken = [text.get_window_extent() for text in panels.words() if text not in movable]
    points = [
        Bbox([axes.transData.transform(text.get_position())] * 2).padded(0.7 * reach) for text, reach, axes in names
    ]
    moved = left_out = 0
    for place, (text, distance, axes) in enumerate(names):
        obstacles = [*taken, *points[:place], *points[place + 1 :]]
        # A small map names only its first towns, and keeps each name squarely beside its circle and in its frame.
        frame = axes.bbox if panels.is_map else Bbox([(0, -np.inf), (panels.width, np.inf)])
        is_spare = (
            panels.is_map and axes.bbox.count_overlaps(taken) > axes.bbox.width * axes.bbox.height / _MAP_PER_NAME
        )
        for tried, position in enumerate(() if is_spare else (None, *_AROUND[: 4 if panels.is_map else None])):
            if position:
                set_beside(panels, text, axes.transData, position, distance)
            box = text.get_window_extent()
            if not _overlaps(box, obstacles) and frame.contains(*box.p0) and frame.contains(*box.p1):
                taken.append(box)
                moved += tried > 0
                break
        else:
            text.set_visible(False)
            left_out += 1
    return moved, left_out


def nudge(panels: Panels, notes: Sequence[Text]) -> None:
    """Lift or lower an annotation by a line at most, if that clears it of other words."""
    boxes = {text: text.get_window_extent() for text in panels.words()} if notes else {}
    for note in notes:
        others = [box for text, box in boxes.items() if text is not note]
        up = next((up for up in (0, 3, 6, -3, 9, -6, -9) if not _overlaps(boxes[note].translated(0, up), others)), 0)
        note.set_transform(note.get_transform() + panels.shift(0, up))
        boxes[note] = boxes[note].translated(0, up)


def keep_within(panels: Panels) -> None:
    """Shorten the bars of a panel whose numbers would run into the next."""
    for (name, _), axes in panels.axes.items():
        own = [text for text in panels.labels if text.get_transform().contains_branch(axes.transData)]
        if panels.spec(name).get("domain", (0, 1))[1] < 1 and panels.row_labels():
            low, high = axes.get_xlim()
            for text in (text for text in own if text.get_horizontalalignment() == "left"):
                part = max(0.2, 1 - (text.get_window_extent().width + 5) / axes.bbox.width)
                high = max(high, low + (text.get_position()[0] - low) / part)
            axes.set_xlim(low, high)


def collisions(panels: Panels) -> list[str]:
    """The labels that run into an earlier one."""
    texts = list(panels.words())
    boxes = [text.get_window_extent() for text in texts]
    return [text.get_text() for place, text in enumerate(texts) if _overlaps(boxes[place], boxes[:place])]
