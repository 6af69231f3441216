"""What the GM and the players are shown, as plain data."""
