"""Marks on a page, the pen that makes them, and the matplotlib artists that show them."""
