"""A figure as frames: which panels each shows, with which settings and beliefs, and for how long."""
