"""What every board is made of: its state, its events, and their links."""
