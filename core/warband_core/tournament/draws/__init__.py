"""Where a round's pairs came from: its chance, its pairing system, and the organiser's hand."""
