"""Opening, importing, switching and watching over battles."""
