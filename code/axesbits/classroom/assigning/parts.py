"""Which other parts of a problem a chosen part cannot do without."""

import symtable
from collections.abc import Iterator
from functools import cache


def uses(code: str, earlier: str) -> bool:
    """Whether `code` reads a name that it does not bind, and that `earlier` does."""
    return bool((_names(code)[0] - _names(code)[1]) & _names(earlier)[1])


@cache
def _names(code: str) -> tuple[set[str], set[str]]:
    """The global names that some code reads, and those that it binds."""
    top = symtable.symtable(code, "<cell>", "exec")
    read = {each.get_name() for each in _symbols(top) if each.is_global() and each.is_referenced()}
    return read, {each.get_name() for each in top.get_symbols() if each.is_assigned() or each.is_imported()}


def _symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from table.get_symbols()
    for child in table.get_children():
        yield from _symbols(child)
