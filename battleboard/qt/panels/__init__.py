"""This package holds the panels around the board. Each is given the controller, and knows no other panel."""
