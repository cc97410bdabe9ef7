"""Routes and pages about the host itself."""
