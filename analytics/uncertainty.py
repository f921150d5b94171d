"""95% intervals for numbers that rest on few mentions. They measure chance, not errors of detection."""

FEW_MENTIONS = 30
_Z = 1.959964


def count_interval(count: str) -> tuple[str, str]:
    """SQL for the ends of a Poisson count's interval, by Byar's approximation."""

    def end(n: str, sign: str) -> str:
        return f"{n} * pow(1 - 1 / (9 * {n}) {sign} {_Z} / (3 * sqrt({n})), 3)"

    return f"CASE WHEN {count} = 0 THEN 0 ELSE {end(count, '-')} END", end(f"({count} + 1)", "+")


def share_interval(part: str, whole: str) -> tuple[str, str]:
    """SQL for the ends of Wilson's score interval."""
    spread = f"{_Z} * sqrt(greatest({part} * (1 - {part} / {whole}), 0) + {_Z**2 / 4})"
    low, high = (f"({part} + {_Z**2 / 2} {sign} {spread}) / ({whole} + {_Z**2})" for sign in "-+")
    return f"CASE WHEN {part} = 0 AND {whole} > 0 THEN 0 ELSE {low} END", high
