"""Compare the statements of a Python file, leaving out what its functions do."""

import ast
from collections.abc import Iterable, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef


def outline(node: object) -> object:
    """Return what two pieces of syntax share if they differ only in functions' bodies or layout."""
    if isinstance(node, list):
        return tuple(map(outline, node))
    if not isinstance(node, ast.AST):
        return repr(node)
    return type(node), *(outline(value) for value in _fields(node))


def heading(statement: ast.stmt) -> object:
    """Return the outline of a statement, or of as much of a definition as says which it is."""
    if isinstance(statement, Function):
        return "def", statement.name, outline(statement.decorator_list)
    if isinstance(statement, ast.ClassDef):
        return "class", statement.name, outline(head_of(statement))
    return outline(statement)


def head_of(statement: ast.stmt) -> list[ast.AST]:
    """Return the parts of a statement that cannot be changed without running it again."""
    if isinstance(statement, Function):
        return [*statement.decorator_list]
    if isinstance(statement, ast.ClassDef):
        return [*statement.decorator_list, *statement.bases, *statement.keywords]
    return [statement]


def _fields(node: ast.AST) -> Iterator[object]:
    is_function = isinstance(node, Function | ast.Lambda)
    return (value for name, value in ast.iter_fields(node) if not (is_function and name == "body"))


def evaluated(nodes: Iterable[object]) -> Iterator[ast.AST]:
    """Yield all the syntax that runs when these do."""
    for node in nodes:
        if isinstance(node, list):
            yield from evaluated(node)
        elif isinstance(node, ast.AST):
            yield node
            yield from evaluated(_fields(node))


def bound_names(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        if isinstance(node, Function | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.Lambda | ast.comprehension):
            names |= bound_names(ast.iter_child_nodes(node))
    return names


def one_name_each(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Split each `a, b = 1, 2`, so that an edit of one value leaves the other alone."""
    for statement in statements:
        match statement:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if (
                len(targets) == len(values)
                and all(isinstance(target, ast.Name) for target in targets)
                and not any(isinstance(value, ast.Starred) for value in values)
                and not bound_names(targets) & names_in(values)
            ):
                for target, value in zip(targets, values, strict=True):
                    yield ast.copy_location(ast.Assign([target], value), statement)
            case _:
                yield statement


def names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.id for node in evaluated(nodes) if isinstance(node, ast.Name)}


def added_to(statement: ast.stmt) -> set[str]:
    """Return the names whose values would grow again if the statement ran again."""
    return set() if isinstance(statement, ast.ClassDef) else _added_to(evaluated([statement]))


def added_to_by_functions(tree: ast.Module) -> set[str]:
    functions = (node for node in ast.walk(tree) if isinstance(node, Function | ast.Lambda))
    return _added_to(node for function in functions for node in ast.walk(function))


def _added_to(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        match node:
            case ast.AugAssign(target) | ast.Call(
                ast.Attribute(target, "append" | "extend" | "insert")
            ):
                while isinstance(target, ast.Subscript):
                    target = target.value
                names |= {target.id} if isinstance(target, ast.Name) else set()
    return names


def assigned_by(statement: ast.stmt) -> set[str]:
    return bound_names([statement]) if isinstance(statement, ast.Assign | ast.AnnAssign) else set()


def split_main(tree: ast.Module) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """Return the statements of a program's main file that can run again, and the others."""
    defining = [statement for statement in tree.body if _only_defines(statement)]
    return defining, [statement for statement in tree.body if not _only_defines(statement)]


def reloadable_code(source: bytes, is_main: bool) -> object:
    """Return what two texts of a file share if a save between them changes nothing in the game."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | Function) and ast.get_docstring(node):
            del node.body[0]
    defining, others = split_main(tree) if is_main else (tree.body, [])
    functions = [node for node in evaluated(others) if isinstance(node, Function | ast.Lambda)]
    return [ast.dump(node) for node in (*defining, *functions)]


def _only_defines(statement: ast.stmt) -> bool:
    """Whether a statement of a program's main file can run again without starting the program."""
    if isinstance(statement, Function | ast.ClassDef | ast.Import | ast.ImportFrom):
        return True
    called = (node.func for node in evaluated([statement]) if isinstance(node, ast.Call))
    names = {ast.unparse(callee).rpartition(".")[2] for callee in called}
    return isinstance(statement, ast.Assign | ast.AnnAssign) and not names & {"run", "main"}
