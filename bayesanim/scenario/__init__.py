"""From a YAML file to validated settings, with every mistake traced to its line."""
