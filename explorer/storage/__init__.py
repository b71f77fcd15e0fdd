"""What the server holds in memory: users' uploads, and results that are costly to redo."""
