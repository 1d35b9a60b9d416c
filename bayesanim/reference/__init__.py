"""What users start from and look things up in: examples, the JSON Schema and the table of keys."""
