"""The expedition, which fills the left panel between fights."""
