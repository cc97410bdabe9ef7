"""What staff and players ask of a tournament, and the action that each command comes to.

A command is plain data. Its action also holds what was sealed, drawn or paired for it. An action
that needs none of that is its own command.
"""
