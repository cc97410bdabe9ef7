"""Looking for values in a message, without depending on the sentence around them."""

import re


def mentions(message, *values):
    """Whether the values stand in it in this order, each whole: 1 is not found in 1.5 or a-1."""
    whole = (rf"(?<![\w.-]){re.escape(str(value))}(?![\w-]|\.\d)" for value in values)
    return re.search(".*".join(whole), str(message), re.DOTALL) is not None
