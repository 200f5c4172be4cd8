"""Score sheets written as CSV and xlsx."""
