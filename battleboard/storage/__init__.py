"""What is kept on disk: battles, backups, settings and the user's library."""
