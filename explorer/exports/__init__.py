"""What users take away: figures, fits, scripts and handouts."""
