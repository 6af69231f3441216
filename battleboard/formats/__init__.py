"""Read the files and text that users bring, and write the files that they export."""
