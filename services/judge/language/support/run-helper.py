"""The judge runs a problem's own programs as `python -S run-helper.py SOURCE`.

A judging starts them hundreds of times. Setting up the installed packages
can take most of each start, and nearly all of them use none. So -S leaves
that out, and it is done here only once an import needs it.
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


sys.meta_path.append(InstalledPackages())
# Of the names that site would add, programs use only these two.
vars(builtins).update(exit=sys.exit, quit=sys.exit)

# The source runs as the main module, with the arguments that follow it.
del sys.argv[0]
main = type(sys)("__main__")
main.__file__ = sys.argv[0]
sys.modules["__main__"] = main
with open(main.__file__, "rb") as file:
    code = compile(file.read(), main.__file__, "exec")
exec(code, vars(main))
