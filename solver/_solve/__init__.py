"""From a problem to a certified solution. `methods` is the table that chooses how."""
