"""The judge runs this as `steps.py SOURCE`.

It runs the source, and prints the steps that it takes as the API's JSON.
"""
import json
import os
import reprlib
import runpy
import sys
import threading
from types import FrameType, ModuleType
from typing import Any, Dict, List, Tuple

MOST_STEPS = 1000
MOST_BYTES = 2 << 20
MOST_VALUES = 24
MOST_SIDE = 20

# A variable as it is shown: its text, and its cells if it is a grid.
Shown = Tuple[str, List[List[str]]]

brief = reprlib.Repr()
brief.maxlist = brief.maxtuple = brief.maxdeque = MOST_SIDE
brief.maxset = brief.maxdict = MOST_SIDE
brief.maxlevel = 3
brief.maxstring = brief.maxother = 100


def text_of(value: Any, most: int) -> str:
    try:
        text = brief.repr(value)
    except Exception:  # An object may be only half made.
        text = "?"
    text = text.encode(errors="replace").decode()
    return text if len(text) <= most else text[:most] + "…"


def cells_of(value: Any) -> List[List[str]]:
    """Returns the cells of a small list of rows that are equally long."""
    if not isinstance(value, (list, tuple)) or len(value) > MOST_SIDE:
        return []
    if not all(isinstance(row, (list, tuple, str)) for row in value):
        return []
    widths = {len(row) for row in value}
    if len(widths) != 1 or not 0 < widths.pop() <= MOST_SIDE:
        return []
    return [[cell_of(cell) for cell in row] for row in value]


def cell_of(cell: Any) -> str:
    text = text_of(cell, 20)
    return text.strip("'") if isinstance(cell, str) else text


def value_of(name: str, now: Shown, before: Shown) -> Dict[str, Any]:
    rows = []
    for r, row in enumerate(now[1]):
        old = before[1][r] if r < len(before[1]) else []
        cells = [{"text": text} for text in row]
        for c, text in enumerate(row):
            if old[c:c + 1] != [text]:
                cells[c]["role"] = "ROLE_CURRENT"
        rows.append({"cells": cells})
    changed = now != before
    return {"name": name, "value": now[0], "changed": changed, "rows": rows}


class Recorder:
    """Records each line of one file once it has run."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.steps: List[str] = []
        self.size = 0
        # Both are by frame: the line under way, and what was last shown.
        self.lines: Dict[FrameType, int] = {}
        self.shown: Dict[FrameType, Dict[str, Shown]] = {}
        # What the program prints must not mix with the steps.
        self.out = os.fdopen(os.dup(1), "w")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def trace(self, frame: FrameType, event: str, _: Any) -> Any:
        name = frame.f_code.co_name
        # A comprehension or a lambda is part of the line that has it.
        is_inner = name.startswith("<") and name != "<module>"
        if frame.f_code.co_filename != self.path or is_inner:
            return None
        if event == "call":
            self.shown[frame] = self.variables(frame)
        if event in ("line", "return") and frame in self.lines:
            self.record(frame, self.lines.pop(frame))
        if event == "line":
            self.lines[frame] = frame.f_lineno
        if event == "return":
            del self.shown[frame]
        return self.trace

    def variables(self, frame: FrameType) -> Dict[str, Shown]:
        """Returns the frame's own variables, and then the global ones."""
        shown: Dict[str, Shown] = {}
        for scope in frame.f_locals, frame.f_globals:
            for name, value in list(scope.items()):
                is_code = callable(value) or isinstance(value, ModuleType)
                is_wanted = not is_code and not name.startswith("__")
                has_room = len(shown) < MOST_VALUES
                if is_wanted and has_room and name not in shown:
                    shown[name] = (text_of(value, 200), cells_of(value))
        return shown

    def record(self, frame: FrameType, line: int) -> None:
        if len(self.steps) == MOST_STEPS or self.size > MOST_BYTES:
            self.finish(cut=True)
        now, before = self.variables(frame), self.shown[frame]
        self.shown[frame] = now
        values = [value_of(name, shown, before.get(name, ("", [])))
                  for name, shown in now.items()]
        function = frame.f_code.co_name
        note = "" if function == "<module>" else function + "()"
        step = json.dumps({"line": line, "note": note, "values": values})
        self.steps.append(step)
        self.size += len(step)

    def finish(self, cut: bool) -> None:
        steps = ",".join(self.steps)
        self.out.write(f'{{"steps":[{steps}],"stepsCut":{json.dumps(cut)}}}')
        self.out.flush()
        os._exit(0)


def main(path: str) -> None:
    recorder = Recorder(path)
    sys.argv = [path]
    # Many programs start a thread, to have a deeper stack.
    threading.settrace(recorder.trace)
    sys.settrace(recorder.trace)
    try:
        runpy.run_path(path, run_name="__main__")
        for thread in threading.enumerate():
            if thread is not threading.current_thread():
                thread.join()
    finally:
        recorder.finish(cut=False)


if __name__ == "__main__":
    main(sys.argv[1])
