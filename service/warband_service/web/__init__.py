"""What every route shares: strict requests, who is calling, guards, problems and templates."""
