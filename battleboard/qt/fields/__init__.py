"""One editor for each kind of field, the forms that hold them, and the small controls that they share."""
