"""Schemathesis against the OpenAPI description."""

from collections import Counter

import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.support.api import ApiMatch
from tests.support.samples import sample

PLAYERS = ["Ann", "Bob", "Cy"]
CARDS = st.sampled_from(
    ["5H 6H 7H 8H", "7S 7D 7C", "JK 9D 10D JD", "K K A", "7H", "JK", "2C 2D JK"]
)
PLAYER = st.sampled_from([*PLAYERS, "s1"])


def real_values(client):
    """What no generator would hit on, by field, so that requests get past the first refusal."""
    profiles = [profile["id"] for profile in client.get("/api/v1/profiles").json["profiles"]]
    matches = st.sampled_from([ApiMatch(client, profile=p, overrule=True).id for p in profiles])
    return {
        **dict.fromkeys(("match", "match_id", "after"), matches),
        **dict.fromkeys(("profile", "profile_id"), st.sampled_from(profiles)),
        **dict.fromkeys(("player", "out", "dealer", "turn", "discarder", "last_buyer"), PLAYER),
        **dict.fromkeys(("players", "order", "callers"), st.permutations(PLAYERS)),
        **dict.fromkeys(("cards", "card", "hand", "meld", "leftover"), CARDS),
        **dict.fromkeys(("melds", "table"), st.lists(CARDS, max_size=3)),
        "round": st.integers(1, 7),
        "hands": st.dictionaries(PLAYER, st.fixed_dictionaries({"points": st.integers(0, 90)})),
    }


def fuzz(operation, mode, client, real, statuses):
    @settings(max_examples=sample(6), phases=[Phase.generate])
    @given(operation.as_strategy(generation_mode=mode), st.data())
    def ask(case, data):
        for part in (case.path_parameters, case.query, case.body):
            for name in sorted(real.keys() & part) if isinstance(part, dict) else ():
                if data.draw(st.integers(0, 5)) < 5:
                    part[name] = data.draw(real[name])
        code = client.application.extensions["keys"].join_code
        response = case.call(headers={"Authorization": f"Bearer {code}"})
        statuses[response.status_code] += 1
        assert response.status_code < 500, (operation.label, case.body, response.text)

    ask()


def test_no_request_gets_a_server_error(app, client):
    schema = schemathesis.openapi.from_dict(client.get("/api/v1/openapi.json").json)
    schema.app = app
    schema.config.generation.update(with_security_parameters=False)
    real, statuses = real_values(client), Counter()
    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in sorted(operations, key=lambda operation: operation.method == "delete"):
        takes_input = operation.body or operation.query
        for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:
            fuzz(operation, mode, client, real, statuses)
    print(dict(statuses))
    assert statuses[200] > len(operations)
    assert statuses[422] > len(operations)
    assert not statuses[401]
