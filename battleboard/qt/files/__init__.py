"""This package opens, imports, switches and backs up battles."""
