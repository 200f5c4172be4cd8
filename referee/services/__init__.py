"""One function and one commit for each use case. Pages, the API and commands all call these."""
