"""The models and views round the board. Each is given the controller, and knows no other."""
