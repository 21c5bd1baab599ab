"""Drives a server with E2B's client. The argument names a container's template, if there is one."""

import contextlib
import io
import sys
import time

import e2b
from e2b_code_interpreter import Sandbox


@contextlib.contextmanager
def raises(kind, text=""):
    try:
        yield
    except kind as error:
        assert text in str(error), error
    else:
        raise AssertionError(f"no {kind}")


def runs_code(sandbox):
    lines = []
    first = sandbox.run_code(
        "import os, sys; x = 41; print(os.getcwd(), os.environ['A'], os.environ['B']); x + 1",
        envs={"B": "é"},
        on_stdout=lambda message: lines.append(message.line),
    )
    assert (first.text, "".join(lines), first.execution_count) == ("42", "/home/user 1 é\n", 1), (
        first
    )
    assert sandbox.run_code("object").text == "<class 'object'>"
    assert sandbox.run_code("{'a': [x]}").results[0].json == {"a": [41]}
    assert sandbox.run_code("None").results == []
    failed = sandbox.run_code("print('before', file=sys.stderr); 1 / 0")
    assert (failed.error.name, "".join(failed.logs.stderr)) == ("ZeroDivisionError", "before\n")
    assert sandbox.run_code("const n: number = 2; ({ n })", language="ts").results[0].json == {
        "n": 2
    }
    with raises(e2b.SandboxException, "not offered"):
        sandbox.run_code("1", language="r")


def has_contexts(sandbox):
    other = sandbox.create_code_context(cwd="/home/user/other")
    assert sandbox.run_code("x", context=other).error.name == "NameError"
    assert sandbox.run_code("import os; y = 1; os.getcwd()", context=other).text == other.cwd
    sandbox.restart_code_context(other)
    assert sandbox.run_code("y", context=other).error.name == "NameError"
    assert other.id in [context.id for context in sandbox.list_code_contexts()]
    sandbox.remove_code_context(other)
    with raises(e2b.NotFoundException):
        sandbox.run_code("1", context=other)


def shares_files(sandbox):
    files = sandbox.files
    files.write("in/é.txt", "hello")
    files.write("~/zipped", io.BytesIO(bytes(range(256)) * 9000), gzip=True)
    files.write_files([{"path": "gone", "data": "1"}, {"path": "old", "data": b"2"}])
    assert files.make_dir("empty") and not files.make_dir("empty")
    sandbox.run_code("open('out', 'w').write(open('in/é.txt').read().upper()); os.remove('gone')")
    sandbox.run_code("os.rmdir('empty'); os.mkdir('made')")
    files.rename("old", "made/new")
    read_all = "['out', 'made/new'].map((path) => require('fs').readFileSync(path)).join()"
    assert sandbox.run_code(read_all, language="js").text == "HELLO,2"
    assert files.read("/home/user/out") == "HELLO"
    assert files.read("zipped", format="bytes") == bytes(range(256)) * 9000
    files.remove("in")
    names = ["made", "other", "out", "zipped"]
    assert [entry.name for entry in files.list(".")] == names
    assert sandbox.run_code("sorted(os.listdir())").results[0].json == names
    assert "/home/user/made/new" in [entry.path for entry in files.list(".", depth=2)]
    assert (files.get_info("out").size, files.exists("in/é.txt")) == (5, False)
    with raises(e2b.FileNotFoundException):
        files.read("gone")
    with raises(e2b.SandboxException, "not offered"):
        files.watch_dir(".")


def pauses_and_times_out(sandbox):
    with raises(e2b.TimeoutException):
        sandbox.run_code("x = 0\nwhile True: pass", timeout=1)
    assert sandbox.pause() and not sandbox.pause() and not sandbox.is_running()
    query = e2b.SandboxQuery(metadata={"job": "a b&c"}, state=[e2b.SandboxState.PAUSED])
    assert [one.sandbox_id for one in Sandbox.list(query).next_items()] == [sandbox.sandbox_id]
    assert Sandbox.list(e2b.SandboxQuery(metadata={"job": "other"})).next_items() == []
    assert Sandbox.connect(sandbox.sandbox_id).run_code("x").text == "41"
    with raises(e2b.SandboxException, "not offered"):
        sandbox.commands.run("ls")
    with raises(e2b.SandboxException, "not offered"):
        sandbox.get_metrics()
    brief = Sandbox.create(timeout=60)
    lasting = Sandbox.create(timeout=1, lifecycle={"on_timeout": "pause"})
    brief.set_timeout(1)
    time.sleep(1.5)
    with raises(e2b.SandboxNotFoundException):
        brief.get_info()
    assert lasting.get_info().state == e2b.SandboxState.PAUSED and lasting.kill()


def runs_commands(sandbox):
    commands = sandbox.commands
    assert commands.run("pwd; echo $A $HOME; cat out").stdout == "/home/user\n1 /home/user\nHELLO"
    assert len(commands.run("seq 200000").stdout) == 1288895
    with raises(e2b.CommandExitException, "code 3"):
        commands.run("exit 3", cwd="/tmp")
    with raises(e2b.TimeoutException):
        commands.run("sleep 99", timeout=1)
    echo = commands.run("cat", background=True, stdin=True)
    commands.send_stdin(echo.pid, "typed")
    commands.close_stdin(echo.pid)
    assert echo.wait().stdout == "typed"
    sleeper = commands.run("sleep 99", background=True)
    assert [process.pid for process in commands.list()] == [sleeper.pid]
    assert commands.connect(sleeper.pid).kill() and not commands.kill(sleeper.pid)
    terminal = sandbox.pty.create(e2b.PtySize(rows=9, cols=99))
    sandbox.pty.send_stdin(terminal.pid, b"stty size; exit\n")
    screen = []
    terminal.wait(on_pty=screen.append)
    assert b"9 99" in b"".join(screen)
    assert sandbox.run_code("echo hi", language="bash").logs.stdout == ["hi\n"]
    with raises(e2b.SandboxException, "not offered"):
        sandbox.pause()


template = sys.argv[1] if len(sys.argv) > 1 else None
box = Sandbox.create(template, envs={"A": "1"}, metadata={"job": "a b&c"})
runs_code(box)
has_contexts(box)
shares_files(box)
(runs_commands if template else pauses_and_times_out)(box)
with raises(e2b.SandboxNotFoundException):
    Sandbox.connect(box.sandbox_id, api_key="another-tenant")
assert box.kill() and not box.kill() and not box.is_running()
with raises(e2b.SandboxException, "template"):
    Sandbox.create("no-such-template")
