"""What the commands do, for Python. `battleboard` exports these names."""

from battleboard.api.contents import Contents, load
from battleboard.api.fighting import Forecast, Played, forecast, play
from battleboard.api.weighing import Odds, odds
from battleboard.errors import BadInput

__all__ = ["BadInput", "Contents", "Forecast", "Odds", "Played", "forecast", "load", "odds", "play"]
