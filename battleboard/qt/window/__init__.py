"""The parts of the main window round the board and its panels."""
