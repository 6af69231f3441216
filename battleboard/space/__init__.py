"""Map geometry, in squares with y pointing down. It knows walls and light, but not creatures or rules."""
