"""Where the names, rounds and matches lie on a sheet."""
