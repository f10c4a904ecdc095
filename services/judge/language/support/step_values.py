"""Shows a program's variables as the API's values. It is a part of steps.py.

It calls no __repr__ of the program's own, which might print, or never end.
"""
import re
from collections import deque
from os.path import commonprefix
from types import ModuleType
from typing import Any, Dict, Iterator, List, Mapping, Optional, Tuple

from step_changes import MUTABLE, SEQUENCES, Keys, Tracker

MOST_VALUES = 50
MOST_FIELDS = 8
# A table with a longer side than MOST_SIDE is shown one page at a time.
MOST_SIDE, PAGE_SIDE = 20, 10
# These are about how many characters a text may take.
VALUE_ROOM, CELL_ROOM, LEAST_ROOM = 160, 24, 12

Focus = Mapping[int, Any]
# This has the text of each cell of a table, by its row and its column.
Cells = Dict[Tuple[int, int], str]


def fields_of(value: Any) -> Optional[Dict[str, Any]]:
    """Returns an object's fields, unless its library has a better text."""
    kind: Any = type(value)
    fields: Dict[str, Any] = getattr(value, "__dict__", {})
    if kind.__module__ != "__main__":
        if kind.__repr__ is not object.__repr__:
            return None
        # Of a Queue, for one, the items matter and the locks do not.
        return {name: item for name, item in fields.items()
                if isinstance(item, MUTABLE)}
    slots = [name for name in getattr(kind, "__slots__", ())
             if hasattr(value, name)]
    return {name: getattr(value, name) for name in slots} or fields


def text_of(value: Any, room: int, focus: Focus) -> str:
    if isinstance(value, (dict, set, frozenset, *SEQUENCES)):
        return container_text(value, room, focus)
    # To write out a huge number takes long, and Python may refuse it.
    if isinstance(value, int) and value.bit_length() > 4000:
        return f"int({value.bit_length()} bits)"
    if isinstance(value, BaseException):
        arguments = [text_of(item, room // 2, focus) for item in value.args]
        return f"{type(value).__name__}({', '.join(arguments)})"
    fields = fields_of(value)
    if fields is not None:
        shown = list(fields.items())[:MOST_FIELDS if room > LEAST_ROOM else 0]
        parts = [f"{name}={text_of(item, room // 2, focus)}"
                 for name, item in shown]
        if len(shown) < len(fields):
            parts.append("…")
        return f"{type(value).__name__}({', '.join(parts)})"
    room = max(room, CELL_ROOM)
    if isinstance(value, (str, bytes)):
        at = focus.get(id(value), 0) if len(value) > room else 0
        start = at - at % PAGE_SIDE if isinstance(at, int) else 0
        text = repr(value[start:start + room])
        if start:
            text = f"… {start}: {text}"
    else:
        text = re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))
    return text if len(text) <= room else text[:room] + "…"


def outwards(centre: int, count: int) -> Iterator[int]:
    """Yields all indices, those that are nearest to one of them first."""
    for distance in range(count):
        for index in sorted({centre - distance, centre + distance}):
            if 0 <= index < count:
                yield index


def container_text(value: Any, room: int, focus: Focus) -> str:
    """Shows all items if they fit, and otherwise those around the focus."""
    is_sequence = isinstance(value, SEQUENCES)
    keys = range(len(value)) if is_sequence else list(value)
    key = focus.get(id(value))
    centre = keys.index(key) if id(value) in focus and key in keys else 0
    texts: Dict[int, str] = {}
    left, inner = room, room * 2 // 3
    for index in outwards(centre, len(keys) if room >= LEAST_ROOM else 0):
        item = value[index] if is_sequence else keys[index]
        text = text_of(item, inner, focus)
        if isinstance(value, dict):
            text += ": " + text_of(value[item], inner, focus)
        left -= len(text) + len(", ")
        if left < 0 and texts:
            break
        texts[index] = text

    indices = sorted(texts)
    parts = [texts[index] for index in indices]
    if is_sequence and len(texts) < len(keys):
        # The indices take room too.
        indices = sorted(list(texts)[:max(min(len(texts) // 2, 7), 1)])
        parts = [f"{index}: {texts[index]}" for index in indices]
    if indices and indices[0] > 0:
        parts.insert(0, "…")
    if max(indices, default=-1) < len(keys) - 1:
        parts.append("…")
    return brackets_of(value) % ", ".join(parts)


def brackets_of(value: Any) -> str:
    if isinstance(value, tuple):
        return "(%s,)" if len(value) == 1 else "(%s)"
    if isinstance(value, list):
        return "[%s]"
    if isinstance(value, SEQUENCES):
        return type(value).__name__ + "([%s])"
    return "{%s}" if value or isinstance(value, dict) else "set(%s)"


def page_of(count: int, focus: Any) -> range:
    """Returns the indices to show of one side of a table."""
    if count <= MOST_SIDE:
        return range(count)
    centre = min(focus, count - 1) if isinstance(focus, int) else 0
    start = centre - centre % PAGE_SIDE
    return range(start, min(start + PAGE_SIDE, count))


def rows_of(value: Any, focus: Focus) -> Dict[int, Any]:
    """Returns the rows to show, by index. A list is one row, with index -1."""
    if not isinstance(value, SEQUENCES) or not value:
        return {}
    page = page_of(len(value), focus.get(id(value)))
    rows: Dict[int, Any] = {r: value[r] for r in page}
    items = rows.values()
    is_nested = all(isinstance(item, SEQUENCES) for item in items)
    if is_nested and any(items) and not isinstance(value, deque):
        return rows
    if all(isinstance(item, str) for item in items):
        widths = {len(item) for item in items}
        if len(widths) == 1 and widths.pop() > 1:
            return rows
    is_flat = all(isinstance(item, (int, float, str)) for item in items)
    return {-1: value} if is_flat and len(value) > PAGE_SIDE else {}


def table_of(
    value: Any, tracker: Tracker, before: Optional[Cells]
) -> Tuple[Dict[str, Any], Cells]:
    """Returns the API's fields for a list or a grid, and its cells."""
    focus = tracker.focus
    rows = rows_of(value, focus)
    if not rows:
        return {}, {}
    width = max(map(len, rows.values()))
    in_focus = rows.get(focus.get(id(value), -1), rows[min(rows)])
    columns = page_of(width, focus.get(id(in_focus)))
    cells: Cells = {}
    shown = []
    for r, row in rows.items():
        changed = set(tracker.changed.get(id(row), ())).intersection(columns)
        # Several rows may be one and the same text.
        is_used = r in tracker.used.get(id(value), [r]) or r < 0
        used = tracker.used.get(id(row), []) if is_used else []
        items = []
        for c in range(columns.start, min(columns.stop, len(row))):
            text = text_of(row[c], CELL_ROOM, focus)
            if isinstance(row[c], str):
                text = text.strip("'")
            cells[r, c] = text
            item = {"text": text}
            is_other = before is None or before.get((r, c), text) != text
            if is_other or c in changed:
                item["role"] = "ROLE_CURRENT"
            elif c in used:
                item["role"] = "ROLE_USED"
            items.append(item)
        shown.append({"label": "" if r < 0 else str(r), "cells": items})
    table = {"rows": shown, "firstColumn": columns.start}
    if -1 in rows and width > MOST_SIDE:
        table["size"] = str(width)
    elif max(len(value), width) > MOST_SIDE:
        table["size"] = f"{len(value)} × {width}"
    return table, cells


def part_in_use(value: Any, used: Keys) -> str:
    focus = {id_: keys[0] for id_, keys in used.items()}
    return text_of(value, VALUE_ROOM, focus)


def parts_in_use(
    variables: Mapping[str, Any], used: Keys
) -> List[Tuple[Any, str]]:
    """Returns the variables that a line reaches into, and how they look there.

    That shows a change to an object in a list, which no snapshot has copied.
    """
    return [(value, part_in_use(value, used)) for value in variables.values()
            if id(value) in used and isinstance(value, MUTABLE)]


def is_variable(name: str, value: Any) -> bool:
    is_code = callable(value) or isinstance(value, ModuleType)
    return not is_code and not name.startswith("__")


def state_of(value: Any, old: Any, tracker: Tracker) -> Any:
    """Returns what changes whenever a value does, also out of sight."""
    if isinstance(value, str):
        if isinstance(old, str) and old != value:
            tracker.focus[id(value)] = len(commonprefix([old, value]))
        return value
    if not isinstance(value, MUTABLE) and fields_of(value):
        value = getattr(value, "__dict__", None)
    if not isinstance(value, MUTABLE):
        return None
    snapshot = tracker.follow(value)
    return snapshot, snapshot.version


class Scope:
    """Remembers how the variables of a call, or the global ones, looked."""

    def __init__(self, is_local: bool) -> None:
        self.is_local = is_local
        self.states: Dict[str, Any] = {}
        self.texts: Dict[str, str] = {}
        self.cells: Dict[str, Cells] = {}

    def show(
        self, variables: Mapping[str, Any], tracker: Tracker
    ) -> List[Dict[str, Any]]:
        wanted = [pair for pair in variables.items() if is_variable(*pair)]
        return [self.show_one(name, value, tracker)
                for name, value in wanted[:MOST_VALUES]]

    def show_one(
        self, name: str, value: Any, tracker: Tracker
    ) -> Dict[str, Any]:
        # The text with no focus stays the same if only another part is in use.
        text = text_of(value, VALUE_ROOM, {})
        is_changed = text != self.texts.get(name)
        self.texts[name] = text
        old = self.states.get(name)
        self.states[name] = state_of(value, old, tracker)
        if "…" in text:
            is_changed |= self.states[name] != old
            is_changed |= id(value) in tracker.changed
            text = text_of(value, VALUE_ROOM, tracker.focus)
        before = self.cells.get(name)
        table, self.cells[name] = table_of(value, tracker, before)
        return {"name": name, "value": text, "changed": is_changed,
                "local": self.is_local, **table}
