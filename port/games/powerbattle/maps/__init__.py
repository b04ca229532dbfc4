"""Making maps: the generator, and the map editor's draft."""
