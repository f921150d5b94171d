"""What only the user can settle."""

from collections.abc import Iterable, Mapping, Sequence

from analytics.errors import SourceError


class Question(SourceError):
    """A file can be read in more than one way. `choice` names the setting, `answers` its values and their meanings."""

    def __init__(self, text: str, choice: str, answers: Mapping[str, str]) -> None:
        options = " or ".join(f"--{choice.replace('_', '-')} {_typed(answer)}" for answer in answers)
        super().__init__(f"{text} Say which, with {options}.")
        self.text, self.choice, self.answers = text, choice, answers

    @property
    def key(self) -> str:
        return " ".join((self.choice, *self.answers))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """So that it can come back from a worker process."""
        return Question, (self.text, self.choice, dict(self.answers))


class Questions(SourceError):
    """Everything that must be settled, in one message."""

    def __init__(self, problems: Sequence[SourceError]) -> None:
        super().__init__("\n".join([f"{len(problems)} things need an answer:", *(f"- {p}" for p in problems)]))
        self.problems = problems


def ask(problems: Iterable[SourceError]) -> None:
    """Raise them together, if there are any. Questions that have the same answers are asked once."""
    distinct: dict[str, SourceError] = {}
    for problem in problems:
        distinct.setdefault(problem.key if isinstance(problem, Question) else str(problem), problem)
    if distinct:
        raise Questions(list(distinct.values())) if len(distinct) > 1 else next(iter(distinct.values()))


def _typed(answer: str) -> str:
    return answer if answer.isalnum() else f'"{answer}"'
