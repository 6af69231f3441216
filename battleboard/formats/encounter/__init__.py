"""Read and write encounter files."""
