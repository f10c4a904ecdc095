"""The judge runs this as `tools.py check SOURCE` and `tools.py run SOURCE`."""
import ast
import runpy
import sys
from importlib.util import find_spec

WINDOWS_ONLY = {"msvcrt", "winreg", "winsound"}
# No input needs calls to go deeper than this.
DEEPEST = 300_000


def check(path: str) -> None:
    """Fails on a syntax error, or on a module that the contest lacks."""
    with open(path, "rb") as file:
        source = file.read()
    compile(source, path, "exec")
    statements: "list[ast.AST]" = [ast.parse(source)]
    for statement in statements:
        names = []
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            names = [statement.module or ""]
        elif not isinstance(statement, ast.Try):
            # What is imported under try may be optional, so that is left out.
            statements.extend(ast.iter_child_nodes(statement))
        for name in names:
            package = name.partition(".")[0]
            if package in WINDOWS_ONLY or not find_spec(package):
                sys.exit(f"{path}:{getattr(statement, 'lineno')}: {package}")


def run(path: str) -> None:
    """Runs the source, but stops a recursion before it fills the memory."""
    set_limit = sys.setrecursionlimit

    def set_capped_limit(limit: int) -> None:
        set_limit(min(limit, DEEPEST))

    setattr(sys, "setrecursionlimit", set_capped_limit)
    runpy.run_path(path, run_name="__main__")


if __name__ == "__main__":
    {"check": check, "run": run}[sys.argv[1]](sys.argv[2])
