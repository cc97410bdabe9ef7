"""One game: refereeing an action, folding events, undo, dice and audit."""
