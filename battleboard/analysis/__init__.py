"""Answers found by running the rules: odds, tactics and forecasts."""
