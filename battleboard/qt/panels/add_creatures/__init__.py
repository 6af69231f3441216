"""This package lets the user choose creatures to add: by typing, from the bestiary, or from a file."""
