"""This package paints a board view. Both windows and the `render` command use the same painter."""
