"""The encounter file, read and written."""
