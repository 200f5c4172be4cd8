"""The tables derived from the entries, and what is read from them."""
