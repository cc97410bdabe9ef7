"""Pages: Jinja, one stylesheet and a few ES modules, in front of the same routes."""
