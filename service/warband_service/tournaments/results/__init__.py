"""Results, disputes and penalties."""
