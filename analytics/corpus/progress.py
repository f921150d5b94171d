"""How long work tells how far it is."""

from collections.abc import Callable

# It hears the fraction that is done, and the step in hand.
Progress = Callable[[float, str], object]


def unreported(fraction: float, step: str) -> None:
    """For work that nobody watches."""


def portion(progress: Progress, start: float, end: float) -> Callable[..., object]:
    """For a step that takes this stretch of the whole."""
    return lambda fraction, step: progress(start + (end - start) * fraction, step)
