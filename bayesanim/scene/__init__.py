"""A whole figure: its panels, the words around them, and the picture of any frame."""
