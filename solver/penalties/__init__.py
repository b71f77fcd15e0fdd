"""Solar penalties: support functions of sums of line segments and rays."""
