"""What each screen shows, worked out for its template or its scripts."""
