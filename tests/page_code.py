"""Run a page's own code, so that a test checks what the reader sees and not a copy of it."""

import ast
import os
from types import SimpleNamespace
from unittest.mock import patch

from axesbits import _cache
from axesbits._notebooks import read_page
from axesbits._sources import ROOT


def run_page(name, built=False):
    """The names that the English page defines. Bare expressions (pictures, explorers) are skipped.

    With `built`, slow results are shared with the build of the site.
    """
    if built:
        from axesbits.site.freshness import libraries_fingerprint

        results = ROOT / "_build" / "work" / "results" / libraries_fingerprint()
        with patch.dict(os.environ, {_cache.VARIABLE: str(results)}):
            return run_page(name)
    names = {}
    for cell in read_page(f"chapters/{name}", "en").cells:
        if cell.cell_type == "code":
            statements = [line for line in ast.parse(cell.source).body if not isinstance(line, ast.Expr)]
            exec(compile(ast.Module(statements, []), name, "exec"), names)
    return SimpleNamespace(**names)
