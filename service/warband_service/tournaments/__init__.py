"""A tournament's routes and pages, a folder for each feature. `routes.py` lists them."""
