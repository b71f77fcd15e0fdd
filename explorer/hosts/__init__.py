"""What carries an exchange between a page and its board."""
