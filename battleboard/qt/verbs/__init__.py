"""Everything that a menu, a key or the searchable list can do."""
