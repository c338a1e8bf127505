"""A code cell as its top-level statements, with the names that each binds and reads. Nothing is run."""

import ast
import re
import warnings
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

Names = frozenset[str]

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
SCOPES = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
WRAPPER = re.compile(r"\A(\s*#.*\n)*\s*%%(time|capture)\b.*\n|^%time +", re.M)
OPENS_STATEMENT = re.compile(r"(?m)^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)")
FIRST_NAME = re.compile(r"def +(\w+)|(\w+) *=")
LONGEST_STATEMENT = 40  # unindented lines, as in a long string, when picking through a syntax error
MOST_PIECES = 300  # more unindented lines than this, with a syntax error, are pasted text


@dataclass(frozen=True)
class Statement:
    source: str
    binds: Names = frozenset()
    reads: Names = frozenset()  # when it runs
    reads_later: Names = frozenset()  # when the function that it defines is called
    calls: str = ""  # the function, if the statement is `f(…)` or `x = f(…)`
    defines: bool = False  # a def or an import, which is harmless to run early


def split(cell: str) -> list[Statement]:
    """The statements of a cell. A syntax error spoils only the statement that it is in."""
    cell = WRAPPER.sub("", cell.encode("utf-8", "replace").decode("utf-8").replace("\r\n", "\n"))
    if (whole := _parse(cell)) is not None:
        return whole
    pieces, statements, start = [piece for piece in OPENS_STATEMENT.split(cell) if piece.strip()], [], 0
    if len(pieces) > MOST_PIECES:
        return [Statement(cell)]
    while start < len(pieces):
        for end in range(start + 1, min(start + LONGEST_STATEMENT, len(pieces)) + 1):
            if (found := _parse("".join(pieces[start:end]))) is not None:
                break
        else:
            name = FIRST_NAME.match(pieces[start])
            binds = frozenset([name[1] or name[2]] if name else [])
            found, end = [Statement(pieces[start].rstrip(), binds)], start + 1
        statements += found
        start = end
    return statements


def _parse(code: str) -> list[Statement] | None:
    with warnings.catch_warnings(action="ignore"):
        for python in (str, TransformerManager().transform_cell):  # the second rewrites %magics and !commands
            try:
                return list(map(_statement, ast.parse(python(code)).body))
            except Exception:  # besides SyntaxError: null bytes, and nesting too deep for the parser
                continue
    return None


def _statement(node: ast.stmt) -> Statement:
    binds, reads = _names(node)
    value = node.value if isinstance(node, ast.Expr | ast.Assign) else None
    calls = ast.unparse(value.func).rpartition(".")[2] if isinstance(value, ast.Call) else ""
    later: Names = frozenset()
    if isinstance(node, DEFINITIONS) or isinstance(value, ast.Lambda):
        reads, later = later, reads
    elif hasattr(node, "body"):  # a loop or branch may read what it has just bound
        reads -= binds
    defines = isinstance(node, (*DEFINITIONS, ast.Import, ast.ImportFrom))
    return Statement(ast.unparse(node), binds, reads, later, calls, defines)


def _names(node: ast.AST) -> tuple[Names, Names]:
    """The names bound and the names read, as seen from outside the node."""
    binds, reads = set[str](), set[str]()
    for child in ast.iter_child_nodes(node):
        inner = _names(child)
        binds, reads = binds | inner[0], reads | inner[1]
    match node:
        case ast.Name(id=name, ctx=ast.Load()) | ast.AugAssign(target=ast.Name(id=name)):
            reads.add(name)
        case ast.Name(id=name) | ast.arg(arg=name):
            binds.add(name)
        case ast.alias(name=name, asname=asname):
            binds.add(asname or name.split(".")[0])
    if isinstance(node, SCOPES):
        binds, reads = {node.name} if isinstance(node, DEFINITIONS) else set(), reads - binds
    return frozenset(binds), frozenset(reads)
