"""All that touches the world: the command line, browsers, sites, practice pages and stored games."""
