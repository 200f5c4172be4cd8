"""What a table's numbers mean: points, running totals or summaries."""
