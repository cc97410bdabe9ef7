"""The HTTP service and the `warband` command."""
