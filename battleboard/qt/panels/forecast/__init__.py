"""This package shows the forecast of the fight on the board. Only its panel and charts load pyqtgraph."""
