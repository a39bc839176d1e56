"""C++ names for the user's names, and new ones that clash with none of them."""

import re
from collections.abc import Callable, Iterable
from itertools import count

# C++'s keywords, the translation's own names, and the lower-case macros of C libraries.
_RESERVED = frozenset(
    """alignas alignof and_eq asm auto bitand bitor bool case catch char char8_t
    char16_t char32_t co_await co_return co_yield compl concept const const_cast
    consteval constexpr constinit contract_assert decltype default delete do double
    dynamic_cast enum explicit export extern false float friend goto inline int long
    mutable namespace new noexcept not_eq nullptr operator or_eq private protected
    public register reinterpret_cast requires short signed sizeof static static_assert
    static_cast struct switch template this thread_local throw true typedef typeid
    typename typeof union unsigned using virtual void volatile wchar_t xor xor_eq
    and break class continue else for if not or return try while
    Int Object Program create frame outer py refs run std NULL
    alloca environ errno i386 isascii linux math_errhandling offsetof sa_handler
    sa_sigaction sched_priority setjmp st_atime st_ctime st_mtime stderr stdin stdout
    strdupa sys_errlist sys_nerr toascii unix va_arg va_copy va_end va_start""".split()
)
_SURELY_NO_MACRO = frozenset(["INF", "MOD"])


def cpp_name(name: str) -> str:
    """`__init__` becomes `init`, since C++ keeps two underscores for itself."""
    name = re.sub(r"[^\x00-\x7f]", lambda found: f"u{ord(found[0]):x}", name)
    if "__" in name or re.match("_[A-Z]", name):
        name = re.sub("_+", "_", name).strip("_")
    if not name or name[0].isdigit():
        name = "_" + name
    is_reserved = name in _RESERVED or name.startswith(("si_", "py_"))
    return name + "_" * is_reserved


def may_be_macro(name: str) -> bool:
    """As `EOF`, `INT_MAX` and `L_tmpnam` are. Each system has a list of its own."""
    is_capital = re.fullmatch(r"[A-Z][A-Z0-9]+[A-Z0-9_]\w*|[A-Z]_\w+|B0", name)
    return bool(is_capital) and name not in _SURELY_NO_MACRO


def numbered(name: str, is_free: Callable[[str], bool]) -> str:
    stem = name.rstrip("_")
    return next(each for n in count(2) if is_free(each := f"{stem}_{n}"))


class Names:
    """Gives out the names of the program's own level: globals, functions and types."""

    def __init__(self, written: Iterable[str]) -> None:
        self.written = frozenset(map(cpp_name, written))
        # No variable or member may hide a type, or a name that Python's text lacks.
        self.protected: set[str] = set()
        # The invented names of local variables, which would hide a later type.
        self.locals: set[str] = set()
        self._given: set[str] = set()

    def is_unused(self, name: str) -> bool:
        return name not in self.written and name not in self.protected

    def is_invented(self, name: str) -> bool:
        return name not in self.written

    def given(self, python_name: str) -> str:
        """The user's own name, the first time that it is asked for."""
        name = cpp_name(python_name)
        if name in self._given or self.is_invented(name):
            return self.invented(name)
        self._given.add(name)
        return name

    def of_type(self, python_name: str) -> str:
        name = self.given(python_name)
        self.protected.add(name)
        return name

    def invented(self, hint: str) -> str:
        def is_free(name: str) -> bool:
            return self.is_unused(name) and name not in self.locals

        name = cpp_name(hint)
        if not is_free(name):
            name = numbered(name, is_free)
        self.protected.add(name)
        return name
