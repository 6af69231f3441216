"""The position on the board, fought many times. Only its panel and charts load pyqtgraph."""
