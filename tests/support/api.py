"""Playing a match through the API of an app under test."""

from itertools import count

_keys = count()


class ApiMatch:
    def __init__(self, client, players=("Ann", "Bob", "Cy"), profile="liverpool", **more):
        self.client = client
        body = {"profile": profile, "players": list(players), **more}
        response = client.post("/api/v1/matches", json=body)
        assert response.status_code == 201, response.json
        self.id = response.json["id"]
        self.url = f"/api/v1/matches/{self.id}"

    def get(self):
        return self.client.get(self.url).json

    def send(self, type, **fields):
        entry = {"type": type, "key": f"key-{next(_keys)}", **fields}
        return self.client.post(f"{self.url}/entries", json=entry)

    def record(self, type, **fields):
        response = self.send(type, **fields)
        assert response.status_code == 200, response.json
        return response.json

    def refused(self, type, status=422, **fields):
        """The error, having checked that the entry changed nothing."""
        before = self.get()
        response = self.send(type, **fields)
        assert response.status_code == status, response.json
        assert self.get() == before
        return response.json["error"]

    def score(self, round, **points):
        return self.record("scores", round=round, hands=hands(**points))

    def totals(self):
        return {standing["player"]: standing["total"] for standing in self.get()["standings"]}


def hands(**points):
    return {name: {"points": value} for name, value in points.items()}
