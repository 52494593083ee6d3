"""Whether a value still has all that was recorded of it."""

ANY_TEXT = "<any text>"
ANY_INTEGER = "<any integer>"


def differences(recorded, actual, at=""):
    """A line for each recorded field that is gone or has another value. Added fields are none."""
    if isinstance(recorded, dict) and isinstance(actual, dict):
        for key, value in recorded.items():
            if key in actual:
                yield from differences(value, actual[key], f"{at}/{key}")
            else:
                yield f"{at}/{key} is gone"
    elif isinstance(recorded, list) and isinstance(actual, list):
        if len(recorded) != len(actual):
            yield f"{at} has {len(actual)} items, and had {len(recorded)}"
        for index, (then, now) in enumerate(zip(recorded, actual)):
            yield from differences(then, now, f"{at}/{index}")
    elif not is_alike(recorded, actual):
        yield f"{at} is {actual!r:.200}, and was {recorded!r:.200}"


def is_alike(recorded, actual):
    if recorded in (ANY_TEXT, ANY_INTEGER):
        return type(actual) is (str if recorded == ANY_TEXT else int)
    # To Python, True is 1.
    return recorded == actual and isinstance(recorded, bool) == isinstance(actual, bool)
