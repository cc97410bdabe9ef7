"""What a rule plugin is made of, and how several become one ruleset."""
