"""What a plugin is written against: the hooks, and the values that they take and give."""
