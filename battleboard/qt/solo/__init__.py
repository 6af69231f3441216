"""The window of a solo run."""
