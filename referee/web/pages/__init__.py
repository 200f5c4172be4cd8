"""The views of each area of the app. `web/routes.py` gives them their addresses."""
