"""The HTTP front on hosting."""
