"""This package holds the windows. Nothing outside it imports Qt."""
