"""Playing on a page: one driver for every site, told apart by their YAML descriptions."""
