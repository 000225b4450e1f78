"""Game rules, site descriptions and settings: YAML files behind one strict loader."""
