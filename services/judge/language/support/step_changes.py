"""Finds which items of a program's containers a step uses or changes.

It is a part of steps.py.
"""
import ast
import copy
import operator
import weakref
from array import array
from collections import deque
from typing import Any, Callable, Dict, Iterator, List

SEQUENCES = list, tuple, deque, bytearray, array
MUTABLE = list, deque, bytearray, array, dict, set
# This has some indices or keys for each container, by its id.
Keys = Dict[int, List[Any]]

OPERATORS: Dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.BitOr: operator.or_, ast.BitXor: operator.xor,
}


def keys_in_use(nodes: List[ast.expr], names: Dict[str, Any]) -> Keys:
    """Works out subscripts such as a[i + 1], as far as that changes nothing.

    With eval, a call would run twice and a defaultdict would get a new key.
    """
    used: Keys = {}

    def value_of(node: ast.AST) -> Any:
        if isinstance(node, ast.Name):
            return names[node.id]
        if isinstance(node, ast.Attribute):
            return item_of(vars(value_of(node.value)), node.attr)
        if isinstance(node, ast.Tuple):
            return tuple(map(value_of, node.elts))
        if isinstance(node, ast.BinOp):
            left, right = value_of(node.left), value_of(node.right)
            apply = OPERATORS[type(node.op)]
            return apply(operator.index(left), operator.index(right))
        if not isinstance(node, ast.Subscript):
            return ast.literal_eval(node)
        container, key = value_of(node.value), value_of(node.slice)
        # A variable that is negative is most often kept out by a condition.
        is_negative = isinstance(node.slice, ast.UnaryOp)
        if is_negative and not isinstance(container, dict):
            key += len(container)
        return item_of(container, key)

    def item_of(container: Any, key: Any) -> Any:
        if isinstance(container, (str, *SEQUENCES)):
            is_there = 0 <= key < len(container)
        else:
            is_there = isinstance(container, dict) and key in container
        if not is_there:
            raise KeyError(key)
        used.setdefault(id(container), []).append(key)
        return container[key]

    for access in nodes:
        try:
            value_of(access)
        except (LookupError, TypeError, ValueError, ArithmeticError):
            pass  # It has a call or a slice, or it names no item.
    return used


def copy_of(value: Any, depth: int = 4) -> Any:
    """Copies containers but not objects, so that == compares them fast."""
    if depth == 0 or not isinstance(value, MUTABLE):
        return value
    if isinstance(value, dict):
        return {key: copy_of(item, depth - 1) for key, item in value.items()}
    if not isinstance(value, list):
        return copy.copy(value)
    if any(issubclass(kind, MUTABLE) for kind in set(map(type, value))):
        return [copy_of(item, depth - 1) for item in value]
    return list(value)


def differing(now: Any, before: Any) -> Iterator[Any]:
    """Yields the indices or keys whose items are new or changed."""
    if isinstance(now, set):
        yield from now - before
    elif isinstance(now, dict):
        yield from (key for key, item in now.items()
                    if key not in before or before[key] != item)
    elif isinstance(now, deque):
        yield from differing(list(now), list(before))
    else:
        # Slices are compared far faster than single items.
        for start in range(0, len(now), 512):
            new, old = now[start:start + 512], before[start:start + 512]
            if new != old:
                yield from (start + i for i in range(len(new))
                            if new[i:i + 1] != old[i:i + 1])


class Snapshot:
    """A container, its copy, and how often the two were found to differ."""

    def __init__(self, live: Any) -> None:
        self.live = live
        self.copy = copy_of(live)
        self.version = 0


class Tracker:
    """Follows all containers from one step to the next."""

    def __init__(self) -> None:
        # A list has one snapshot, however many calls have it as an argument.
        self.snapshots: "weakref.WeakValueDictionary[int, Snapshot]"
        self.snapshots = weakref.WeakValueDictionary()
        # These two are about the present step.
        self.used: Keys = {}
        self.changed: Keys = {}
        # This has the key that was last used or changed in each container.
        self.focus: Dict[int, Any] = {}

    def use(self, used: Keys) -> None:
        self.used = used
        self.focus.update((id_, keys[0]) for id_, keys in used.items())

    def follow(self, container: Any) -> Snapshot:
        """Notes what has changed in a container since it was last seen."""
        snapshot = self.snapshots.get(id(container))
        if snapshot is None:
            snapshot = self.snapshots[id(container)] = Snapshot(container)
        try:
            if container == snapshot.copy:
                return snapshot
            snapshot.copy = self.update(container, snapshot.copy)
        except Exception:  # An __eq__ of the program's own may raise anything.
            snapshot.copy = copy_of(container)
        snapshot.version += 1
        return snapshot

    def update(self, now: Any, before: Any) -> Any:
        """Notes what differs, and returns the copy brought up to date."""
        is_alike = any(isinstance(now, kind) and isinstance(before, kind)
                       for kind in MUTABLE)
        if not is_alike:
            return copy_of(now)
        keys = self.changed[id(now)] = list(differing(now, before))
        if keys and self.focus.get(id(now)) not in keys:
            self.focus[id(now)] = keys[0]
        if not keys and isinstance(now, SEQUENCES):
            self.focus[id(now)] = len(now) - 1  # It has only got shorter.
        if isinstance(now, dict):
            for key in keys:
                before[key] = self.update(now[key], before.get(key))
            return before if len(before) == len(now) else copy_of(now)
        if not isinstance(now, list):
            return copy_of(now)
        before += [None] * (len(now) - len(before))
        del before[len(now):]
        for key in keys:
            before[key] = self.update(now[key], before[key])
        return before
