"""The windows. Nothing outside this package imports Qt."""
