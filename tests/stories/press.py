"""Invented newspapers whose shared texts are known."""

import json
import random
from datetime import date, timedelta

from analytics.detection.run import detect_files

_DICE = random.Random(0)
WORDS = ["".join(_DICE.choices("abdegimnoprstuw", k=_DICE.randint(3, 9))) for _ in range(20_000)]


def prose(seed, words=120):
    return " ".join(random.Random(seed).choices(WORDS, k=words)) + "."


def damaged(text, part, seed=1):
    """As OCR reads it: some letters are wrong, and lines break anywhere."""
    dice = random.Random(seed)
    return "".join(
        dice.choice("xqz.'") if dice.random() < part else letter + "-\n" * (dice.random() < 0.01) for letter in text
    )


def item(name, title, day, text, agency=""):
    """`day` counts from 1 March 1938."""
    head = f"{name.upper()} NOUVELLES\nParis, 1er mars. " + f"({agency}.) " * bool(agency)
    return {
        "id": name,
        "newspaper": title,
        "date": str(date(1938, 3, 1) + timedelta(day)),
        "language": "fr",
        "text": head + text,
    }


def saved(path, items):
    path.write_text("\n".join(map(json.dumps, items)), encoding="utf-8")
    return path


def corpus_of(folder, items, name="press", **options):
    return detect_files([saved(folder / f"{name}.jsonl", items)], name, **options).corpus
