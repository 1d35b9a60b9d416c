"""What is out of date, the workers that make it, and writes that never leave half a file."""
