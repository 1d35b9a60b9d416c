"""A local page with live controls, drawn by the same views as the files."""
