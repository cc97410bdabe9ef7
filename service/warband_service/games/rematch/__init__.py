"""Playing again, with the sides swapped."""
