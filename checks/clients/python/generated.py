"""Uses the client that has been generated from a server's OpenAPI document."""

import sys

import openapi_client as client

api = client.DefaultApi(client.ApiClient(client.Configuration(sys.argv[1], access_token="a")))

job = client.Job(
    language="python",
    code="open('out', 'w').write(open('in').read()); inputs",
    input={"n": 2**40},
    files={"in": client.Contents("hi")},
    limits=client.Limits(fuel=2**40),
)
result = api.run(job, idempotency_key="python")
assert (result.value, result.error, result.files["out"].bytes) == ({"n": 2**40}, None, "aGk="), (
    result
)
assert api.run(job, idempotency_key="python").id == result.id
assert api.run(client.Job(language="js", code="\nnull.x")).error.line == 2

session = api.open_session(client.NewSession(language="js")).id
asking = client.SessionJob(code="await ask({})", tools=[client.Tool(name="ask")])
answer = client.Answer(id=api.run_in_session(session, asking).pending[0].id, value=7)
assert api.resume_session(session, client.Answers(answers=[answer])).value == 7
assert api.list_sessions().sessions[0].expires_at.year > 2000

program = api.prepare_program(
    client.NewProgram(language="js", code="export default (n) => 2 * n")
).id
assert api.call_program(program, program_call=client.ProgramCall(arguments=[2])).value == 4
assert api.call_program(program, program_call=client.ProgramCall(rows=[3])).rows[0].value == 6

if len(sys.argv) > 2:
    workspace = api.open_workspace(new_workspace=client.NewWorkspace()).id
    api.write_file(workspace, "a/b", b"\x00\xff")
    assert api.read_file(workspace, "a/b") == b"\x00\xff"
    assert api.list_files(workspace, path="a").entries[0].size_bytes == 2
    api.close_workspace(workspace)
