"""This package holds an editor for each kind of field, and the forms that lay them out."""
