"""Consequences by consent (W26): one side proposes a change, and the other agrees or not."""
