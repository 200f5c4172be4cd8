"""A blueprint for each area of the app."""
