"""Drawing a board view. Both windows and `render` use the one painter."""
