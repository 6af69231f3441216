"""What the pointer and the keys do on the board. One tool is in hand at a time."""
