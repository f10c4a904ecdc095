"""The judge runs a problem's own programs as `python -S run-helper.py SOURCE`.

A judging starts them hundreds of times. Setting up the installed packages
can take most of each start, and nearly all of them use none. So -S leaves
that out, and it is done here only once an import needs it.

The hyphen in its name keeps a source beside it from importing it by chance.
"""
import builtins
import sys

# This stands for typing.TYPE_CHECKING, since typing is slow to import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


class InstalledPackages:
    """Python asks this last, for a module that it has not found."""

    def find_spec(
        self, name: str, path: object, target: object = None
    ) -> "ModuleSpec | None":
        sys.meta_path.remove(self)
        import site
        from importlib.util import find_spec

        site.main()
        return find_spec(name)


def leave(code: object = None) -> None:
    """Stands for exit and quit, which site would add."""
    raise SystemExit(code)


set_limit = sys.setrecursionlimit


def set_own_limit(limit: int) -> None:
    """Allows for the two calls that this file has under way."""
    set_limit(min(limit + 2, 2**31 - 1))


sys.meta_path.append(InstalledPackages())
vars(builtins).update(exit=leave, quit=leave)
vars(sys).update(setrecursionlimit=set_own_limit)
set_own_limit(sys.getrecursionlimit())

# The source runs as the main module, with the arguments that follow it.
del sys.argv[0]
main = type(sys)("__main__")
vars(main).update(__file__=sys.argv[0], __builtins__=builtins)
sys.modules["__main__"] = main
with open(sys.argv[0], "rb") as file:
    code = compile(file.read(), sys.argv[0], "exec")
exec(code, vars(main))
