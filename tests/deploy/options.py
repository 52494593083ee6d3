"""allot passes over a variable that it does not know, so a misspelt one would do nothing, silently."""

from harness.paths import BINARY
from processes import output_of


def assert_known(words, variables):
    """`words` are a command of allot and its flags."""
    used = {word.split("=")[0] for word in words[1:]} | {
        "--" + name.removeprefix("ALLOT_").lower().replace("_", "-")
        for name in variables
        if name.startswith("ALLOT_")
    }
    assert used
    assert used - set(output_of(BINARY, words[0], "--list-options").split()) == set()
