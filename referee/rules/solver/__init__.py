"""The exact searches behind "Can I go down?" and "Could I have gone out?"."""
