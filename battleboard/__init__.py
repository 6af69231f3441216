"""An offline battle board for old-school role-playing games."""
