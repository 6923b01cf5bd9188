"""Results on standard output, in UTF-8 whatever the locale, since a pipe or a file is read elsewhere."""

import os
import re
import sys
from collections.abc import Iterable
from itertools import islice

from summarizer.errors import YoyakError

# JSON allows these as they are, but terminals obey some, and some programs end a line at others.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
_LINES_AT_ONCE = 2_000


def print_json_lines(objects: Iterable[object], indent: int | None = None) -> None:
    from pydantic_core import to_json  # Several times as fast as the json module on small objects.

    lines = (to_json(value, indent=indent) for value in objects)
    while batch := b"\n".join(islice(lines, _LINES_AT_ONCE)).decode():
        print_utf8(_UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", batch))


def print_utf8(text: str) -> None:
    try:
        sys.stdout.buffer.write(f"{text}\n".encode())
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # The reader has seen enough, and typer ends quietly.
    except OSError as error:
        # Python would try what is left in the buffer again as it ends, and report that as well.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise YoyakError(f"Cannot write the result ({error.strerror}); send it somewhere else.") from None
