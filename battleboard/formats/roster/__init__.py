"""Read creatures from a table: separated text, pasted cells or a workbook."""
