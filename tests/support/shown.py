def shown_of(actual, example):
    """The parts of an answer that an example shows, since answers may gain fields."""
    if isinstance(example, dict):
        return {key: shown_of(actual[key], part) for key, part in example.items()}
    if isinstance(example, list):
        return [shown_of(*pair) for pair in zip(actual, example, strict=True)]
    return actual
