"""A yes or a no, for the questions that a GM would have answered."""

from battleboard.core.command import Aside
from battleboard.core.dice import D20
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.errors import unknown

LIKELIHOODS = {"very unlikely": 2, "unlikely": 5, "even": 10, "likely": 15, "very likely": 18}
"""The highest face of a d20 that is a yes."""


def verdict(face: int, yes_up_to: int) -> str:
    if face <= yes_up_to:
        return "Yes, and more" if face == 1 else "Yes, but only just" if face == yes_up_to else "Yes"
    return "No, and worse" if face == 20 else "No, but nearly" if face == yes_up_to + 1 else "No"


class AskOracle(Aside, frozen=True):
    question: str = ""
    likelihood: str = "even"

    def label(self, position: Position) -> str:
        return "Ask the oracle"

    def run(self, scene: Scene) -> None:
        if self.likelihood not in LIKELIHOODS:
            raise unknown("likelihood", self.likelihood, LIKELIHOODS)
        most = LIKELIHOODS[self.likelihood]
        face = scene.roll(D20, by=None, why=f"{self.likelihood}: yes on {most} or less ({most * 5}%)")
        question = self.question.strip().rstrip("?") or "The oracle"
        scene.tell("{question}? {answer}.", "note", question=question, answer=verdict(face, most))
