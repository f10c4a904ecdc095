"""The judge runs this as `profile-lines.py SOURCE`.

It runs the source for a while, and says which line takes the most time.
It times every line, since a sampler is only let in between some of them,
and would blame a slow `x in a_list` on its neighbour.
"""
import os
import runpy
import sys
import threading
from collections import defaultdict
from time import perf_counter
from types import FrameType
from typing import Any, Dict

SECONDS = 3

path = sys.argv[1]
spent: Dict[int, float] = defaultdict(float)
# The line under way, and when it began. Line 0 is all that is not the source.
line, since = 0, perf_counter()
deadline = since + SECONDS


def finish() -> None:
    spent.pop(0, None)
    worst = max(spent, key=spent.__getitem__)
    percent = 100 * spent[worst] / sum(spent.values())
    os.write(2, f"\nline {worst} takes {percent:.0f}%\n".encode())
    os._exit(0)


def trace(frame: FrameType, event: str, _: Any) -> Any:
    """The time in a library goes to the line that called it."""
    global line, since
    now = perf_counter()
    spent[line] += now - since
    if now > deadline:
        finish()
    is_source = frame.f_code.co_filename == path
    running = frame.f_back if event == "return" else frame
    if running and running.f_code.co_filename == path:
        line = running.f_lineno or line
    since = perf_counter()
    return trace if is_source else None


sys.argv = [path]
threading.settrace(trace)
sys.settrace(trace)
try:
    runpy.run_path(path, run_name="__main__")
    line = 0
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join()
finally:
    finish()
