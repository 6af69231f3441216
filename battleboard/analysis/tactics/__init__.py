"""Creatures that fight by themselves, choosing among a person's offers by the rules' own odds."""

from battleboard.analysis.tactics.outlook import Proposal
from battleboard.analysis.tactics.turn import TakeTurns, propose, proposing, take_turns

__all__ = ["Proposal", "TakeTurns", "propose", "proposing", "take_turns"]
