"""Small parts that know nothing of battles."""
