"""The Python equivalents of the command line's commands. `battleboard` exports these names."""

from battleboard.api.action_odds import Odds, odds
from battleboard.api.fights import Forecast, PlayedFight, forecast, play
from battleboard.api.loading import LoadedFile, load
from battleboard.errors import BadInput

__all__ = ["BadInput", "Forecast", "LoadedFile", "Odds", "PlayedFight", "forecast", "load", "odds", "play"]
