"""Marks on a page, the pen that makes them, and the matplotlib canvas that shows them."""
