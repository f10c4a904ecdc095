"""The judge runs this as `steps.py SOURCE`.

It runs the source, and prints each step as one line of the API's JSON.
It does so at once, since the program may be stopped at any moment.
A last line that is no step says that the program went on.
"""
import ast
import codecs
import contextlib
import json
import os
import runpy
import sys
import threading
from types import FrameType
from typing import Any, Dict, List, Optional, Set, Tuple

from step_changes import Keys, Tracker, keys_in_use
from step_values import Scope, part_in_use, parts_in_use, text_of

MOST_STEPS = 1000
MOST_BYTES = 4 << 20
# These are flags of a code object. A module and a class have no IS_FUNCTION.
IS_FUNCTION, HAS_VARARGS = 1, 4
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
# Python raises these by itself, when a loop or a generator ends.
ORDINARY_ENDS = StopIteration, GeneratorExit


class Statements:
    """Knows each statement of a source by its first line."""

    def __init__(self, path: str) -> None:
        self.starts: Dict[int, int] = {}
        # These are the expressions such as a[i] and a.b in each statement.
        self.accesses: Dict[int, List[ast.expr]] = {}
        # These are the names that it assigns, unlike those that it imports.
        self.assigned: Set[str] = set()
        # These are the lines that have a whole while loop.
        self.loops: List[int] = []
        with open(path, "rb") as file:
            self.visit(ast.parse(file.read()))

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.stmt):
            self.add(node)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            self.assigned.add(node.id)
        if isinstance(node, (ast.Subscript, ast.Attribute)):
            line = self.start(node.lineno)
            self.accesses.setdefault(line, []).append(node)
        # The names in those mean nothing before their line has run.
        if not isinstance(node, (ast.Lambda, *COMPREHENSIONS)):
            for child in ast.iter_child_nodes(node):
                self.visit(child)

    def add(self, node: ast.stmt) -> None:
        body = getattr(node, "body", None)
        end = body[0].lineno - 1 if body else getattr(node, "end_lineno", 0)
        for line in range(node.lineno, end + 1):
            self.starts[line] = node.lineno
        if isinstance(node, ast.While) and end < node.lineno:
            if not any(isinstance(n, COMPREHENSIONS) for n in ast.walk(node)):
                self.loops.append(node.lineno)

    def start(self, line: int) -> int:
        return self.starts.get(line, line)


class Output:
    """Sends what the program prints to a file, and reads it from there."""

    def __init__(self) -> None:
        with open(".printed", "wb") as file:
            os.dup2(file.fileno(), 1)
        self.file = open(".printed", "rb", buffering=0)
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.stream = sys.stdout

    def read(self) -> str:
        # The program may have put another stream in the place of the first.
        for stream in self.stream, sys.stdout:
            with contextlib.suppress(ValueError, AttributeError):
                stream.flush()
        return self.decoder.decode(self.file.read(MOST_BYTES) or b"")


class Call:
    """A function of the program that is under way, or its top level."""

    def __init__(self, frame: FrameType, caller: "Optional[Call]") -> None:
        self.frame = frame
        self.is_function = bool(frame.f_code.co_flags & IS_FUNCTION)
        self.locals = Scope(is_local=True)
        # These are the texts of all the calls under way, this one last.
        self.texts: List[str] = caller.texts if caller else []
        if self.is_function:
            self.texts = self.texts + [self.text()]
        # The rest is about the statement under way. Its line is 0 if none is.
        self.line = 0
        self.first_instruction = 0
        self.has_called = False
        self.used: Keys = {}
        self.before: List[Tuple[Any, str]] = []
        self.raised: Optional[BaseException] = None

    def text(self) -> str:
        code, values = self.frame.f_code, self.frame.f_locals
        count = code.co_argcount + code.co_kwonlyargcount
        if code.co_flags & HAS_VARARGS:
            count += 1
        arguments = [f"{name}={text_of(values.get(name), 30, {})}"
                     for name in code.co_varnames[:count]]
        return f"{code.co_name}({', '.join(arguments)})"


class Recorder:
    """Records each statement of one file once it has run.

    One that calls a function of the file is also recorded before that call.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.statements = Statements(path)
        self.calls: Dict[FrameType, Call] = {}
        self.tracker = Tracker()
        self.globals = Scope(is_local=False)
        self.steps = self.size = 0
        self.last_raised: Optional[BaseException] = None
        self.lock = threading.Lock()
        self.out = os.fdopen(os.dup(1), "wb")
        self.output = Output()

    def trace_call(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if code.co_filename != self.path:
            return None
        # A comprehension, a lambda or a class is part of the line that has it.
        is_named = code.co_flags & IS_FUNCTION and code.co_name[0] != "<"
        if is_named or code.co_name == "<module>":
            return self.trace(frame, event, None)
        return None

    def trace(self, frame: FrameType, event: str, result: Any) -> Any:
        if event == "line" and self.goes_on(self.calls[frame]):
            return self.trace
        try:
            with self.lock:
                if event == "call":
                    self.enter(frame)
                elif event == "line":
                    self.begin_statement(self.calls[frame])
                elif event == "return":
                    self.leave(self.calls.pop(frame), result)
                elif not isinstance(result[1], ORDINARY_ENDS):
                    self.calls[frame].raised = result[1]
        except Exception:  # Otherwise the program would seem to raise it.
            self.cut()
        return self.trace

    def goes_on(self, call: Call) -> bool:
        """Says whether a line is only more of the statement under way.

        From Python 3.12 on, each turn of a comprehension counts as a line.
        """
        frame = call.frame
        return (self.statements.start(frame.f_lineno) == call.line
                and frame.f_lasti > call.first_instruction
                and call.line not in self.statements.loops)

    def enter(self, frame: FrameType) -> None:
        outer = frame.f_back
        while outer and outer not in self.calls:
            outer = outer.f_back
        caller = self.calls[outer] if outer else None
        if caller and not caller.has_called:
            caller.has_called = True
            self.record(caller)
        call = self.calls[frame] = Call(frame, caller)
        if call.is_function:
            # The first line is not what changed the arguments.
            call.locals.show(frame.f_locals, self.tracker)

    def leave(self, call: Call, result: Any) -> None:
        # A crash ends the steps in the call that has the fault.
        if call.raised is None or call.raised is not self.last_raised:
            self.record(call, result)

    def begin_statement(self, call: Call) -> None:
        self.record(call)
        frame = call.frame
        call.line = self.statements.start(frame.f_lineno)
        call.first_instruction, call.has_called = frame.f_lasti, False
        own = frame.f_locals if call.is_function else {}
        names = {**frame.f_globals, **own}
        accesses = self.statements.accesses.get(call.line, [])
        call.used = keys_in_use(accesses, names)
        call.before = parts_in_use(names, call.used)

    def values(self, call: Call, result: Any) -> List[Dict[str, Any]]:
        own = dict(call.frame.f_locals) if call.is_function else {}
        if call.raised is not None:
            own = {"raise": call.raised, **own}
            self.last_raised, call.raised = call.raised, None
        elif result is not None:
            own = {"return": result, **own}
        self.tracker.use(call.used)
        for value, text in call.before:
            if part_in_use(value, call.used) != text:
                self.tracker.changed.setdefault(id(value), [])
        assigned = {name: value
                    for name, value in dict(call.frame.f_globals).items()
                    if name in self.statements.assigned}
        local = call.locals.show(own, self.tracker)
        others = self.globals.show(assigned, self.tracker)
        self.tracker.changed.clear()
        return local + [value for value in others if value["name"] not in own]

    def record(self, call: Call, result: Any = None) -> None:
        if call.line == 0:
            return
        texts = call.texts
        if len(texts) > 12:
            texts = texts[:3] + ["…"] + texts[-8:]
        name = call.frame.f_code.co_name
        step = {
            "line": call.line,
            "note": name + "()" if call.is_function else "",
            "calls": texts,
            "depth": len(call.texts),
            "values": self.values(call, result),
            "printed": self.output.read(),
        }
        text = json.dumps(step, ensure_ascii=False, separators=(",", ":"))
        line = text.encode(errors="replace") + b"\n"
        self.steps += 1
        self.size += len(line)
        if self.steps > MOST_STEPS or self.size > MOST_BYTES:
            self.cut()
        self.out.write(line)
        self.out.flush()

    def cut(self) -> None:
        self.out.write(b"cut\n")
        self.out.flush()
        os._exit(0)


def main(path: str) -> None:
    recorder = Recorder(path)
    sys.argv = [path]
    # Many programs start a thread, to have a deeper stack.
    threading.settrace(recorder.trace_call)
    sys.settrace(recorder.trace_call)
    runpy.run_path(path, run_name="__main__")


if __name__ == "__main__":
    main(sys.argv[1])
