"""Runs a job on a container's own Python, 3.11 or later, as the host's Launcher class describes."""

import ast
import json
import os
import sys
from collections.abc import Callable, Coroutine
from typing import Any

from . import container_host, program, values

Runner = Callable[[Coroutine[Any, Any, object]], object]


def launch() -> None:
    # The job's own `token.py` must not be found until the launcher has its modules.
    folder = sys.path[0]
    container_host.install()
    job = read_job(folder)
    del vars(sys.modules["__main__"])["sys"]
    if job.get("isCell"):
        from . import container_cells

        container_cells.serve(folder)
    sys.argv[:2] = ["main.py"]
    disconnect = connect_bindings(folder, job)
    enter_working_directory()
    if job["scriptPath"]:
        program.become_script(job["scriptPath"])
    status = run(folder, job, _run_coroutine)
    if status:
        disconnect()
        sys.exit(status)


def read_job(folder: str) -> dict[str, Any]:
    with open(f"{folder}/job.json", "rb") as file:
        return json.load(file)


def connect_bindings(folder: str, job: dict[str, Any]) -> Callable[[], None]:
    """Returns what disconnects them."""
    if not job["bindings"]:
        return lambda: None
    from . import container_calls

    return container_calls.connect(folder, job["bindings"])


def enter_working_directory() -> None:
    sys.path[0] = program.WORK = os.getcwd()
    program.main_file = program.current_file = f"{program.WORK}/main.py"
    program.let_files_shadow_modules(program.WORK)


def run(folder: str, job: dict[str, Any], run_coroutine: Runner) -> int:
    """Returns the exit code, unless the program exits by itself."""
    from . import outputs

    container_host.displays = f"{folder}/out/displays"
    names = vars(sys.modules["__main__"])
    names.update(__file__=program.main_file, inputs=values.decode(job["input"].encode()))
    try:
        value = program.Program(job["code"]).run(names)
        if isinstance(value, Coroutine):
            value = run_coroutine(value)
        pending = sys.modules.get("_cloche.pending")
        if error := pending and pending.make_unused_calls(None):
            raise error
        _write(f"{folder}/out/value", _finish(value, job["code"]))
    except SystemExit:
        outputs.display_figures()
        raise
    except BaseException as error:
        outputs.close_figures()
        _write(f"{folder}/out/error", _report(error))
        return 1
    return 0


def _run_coroutine(running: Coroutine[Any, Any, object]) -> object:
    import asyncio

    return asyncio.run(running)


def _report(error: BaseException) -> bytes:
    """Most jobs never fail, and so need not wait for these modules. Files may shadow them."""
    own_place = sys.path.pop(0)
    shadowing = {
        name: sys.modules.pop(name)
        for name, module in list(sys.modules.items())
        if name in sys.stdlib_module_names
        and str(getattr(module, "__file__", "")).startswith(f"{program.WORK}/")
    }
    try:
        from . import errors

        return errors.report(error)
    finally:
        sys.path.insert(0, own_place)
        sys.modules.update(shadowing)


def _write(path: str, contents: bytes) -> None:
    with open(path, "wb") as file:
        file.write(contents)


def _finish(value: object, code: str) -> bytes:
    """A call that is made for its effect, such as to start a process, returns what it likes."""
    from . import outputs

    try:
        return outputs.finish(value)
    except TypeError:
        # Nothing returns a dictionary by the way, so its fault is worth reporting.
        if _ends_in_call(code) and not isinstance(value, dict):
            return b"null"
        raise


def _ends_in_call(code: str) -> bool:
    last = ast.parse(code).body[-1]
    return isinstance(last, ast.Expr) and isinstance(last.value, ast.Call | ast.Await)
