"""Motion: a step's events played out over time, as plain values. It needs no Qt and no timer."""
