"""What only the user can settle."""

from collections.abc import Mapping

from analytics.errors import SourceError


class Question(SourceError):
    """A file can be read in more than one way. `choice` names the setting, `answers` its values and their meanings."""

    def __init__(self, text: str, choice: str, answers: Mapping[str, str]) -> None:
        options = " or ".join(f"--{choice.replace('_', '-')} {_typed(answer)}" for answer in answers)
        super().__init__(f"{text} Say which, with {options}.")
        self.text, self.choice, self.answers = text, choice, answers

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """So that it can come back from a worker process."""
        return Question, (self.text, self.choice, dict(self.answers))


def _typed(answer: str) -> str:
    return answer if answer.isalnum() else f'"{answer}"'
