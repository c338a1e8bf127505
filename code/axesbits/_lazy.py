"""Let a package offer names without importing them, so that it loads where only NumPy is installed."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any


def exports(package: str, /, **modules: Sequence[str]) -> tuple[list[str], Callable[[str], Any]]:
    """A package's `__all__` and `__getattr__`, from the names that each of its modules gives."""
    homes = {name: module for module, names in modules.items() for name in names}

    def fetch(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return sorted(homes), fetch
