"""One editor for each kind of field, and the forms that hold them."""
