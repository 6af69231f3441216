"""The window for sharing spoils and reading the recap. It opens on request, and is no panel."""
