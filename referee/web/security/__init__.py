"""Who gets in, under which names, and the headers that protect pages."""
