"""One module for each question that the referee answers."""
