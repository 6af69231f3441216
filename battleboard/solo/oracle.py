"""Answer yes or no to the questions that a GM would have answered."""

from battleboard.core.command import InterruptingCommand
from battleboard.core.dice import D20
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.errors import unknown_name_error

LIKELIHOODS = {"very unlikely": 2, "unlikely": 5, "even": 10, "likely": 15, "very likely": 18}
"""Each likelihood gives a yes on a d20 roll of this or less."""


def verdict(face: int, yes_up_to: int) -> str:
    if face <= yes_up_to:
        return "Yes, and more" if face == 1 else "Yes, but only just" if face == yes_up_to else "Yes"
    return "No, and worse" if face == 20 else "No, but nearly" if face == yes_up_to + 1 else "No"


class AskOracle(InterruptingCommand, frozen=True):
    question: str = ""
    likelihood: str = "even"

    def label(self, map_state: MapState) -> str:
        return "Ask the oracle"

    def run(self, scene: Scene) -> None:
        if self.likelihood not in LIKELIHOODS:
            raise unknown_name_error("likelihood", self.likelihood, LIKELIHOODS)
        most = LIKELIHOODS[self.likelihood]
        face = scene.roll(D20, by=None, why=f"{self.likelihood}: yes on {most} or less ({most * 5}%)")
        question = self.question.strip().rstrip("?") or "The oracle"
        scene.tell("{question}? {answer}.", "note", question=question, answer=verdict(face, most))
