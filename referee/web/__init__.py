"""The web app: pages for players and a JSON API for programs."""
