openapi: 3.1.0
info:
  title: Cloche
  version: "1"
  description: >-
    Runs untrusted code. Clients must tolerate new statuses, limit names, events and response fields.
    Messages, fuel counts and seeded sequences are stable only within a release.
security:
  - key: []
  - {}
paths:
  /v1/run:
    parameters:
      - $ref: "#/components/parameters/user"
    post:
      operationId: run
      summary: Runs a job
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
      responses:
        "200": {$ref: "#/components/responses/Call"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/check:
    parameters:
      - $ref: "#/components/parameters/user"
    post:
      operationId: check
      summary: Compiles a job's program, and runs none of it
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/CheckResult"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/bindings:
    parameters:
      - $ref: "#/components/parameters/user"
    get:
      operationId: getBindings
      summary: The caller's capabilities, for a prompt
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Declarations"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/tenant:
    parameters:
      - $ref: "#/components/parameters/user"
    get:
      operationId: getTenant
      summary: What the caller's programs have, and their default limits
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Tenant"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/sessions:
    parameters:
      - $ref: "#/components/parameters/user"
    get:
      operationId: listSessions
      summary: Lists the caller's own sessions
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/SessionPage"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: openSession
      summary: Opens a session
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewSession"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Created"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/sessions/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    get:
      operationId: getSession
      summary: Describes a session
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    patch:
      operationId: extendSession
      summary: Gives a session another lifetime, and starts its idle time afresh
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Lifetime"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: closeSession
      summary: Closes a session, and cancels its call
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/sessions/{id}/run:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: runInSession
      summary: Runs a job in a session. A second at once is 409
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SessionJob"}}}}
      responses:
        "200": {$ref: "#/components/responses/Call"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/sessions/{id}/resume:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: resumeSession
      summary: Answers a suspended call, which goes on. Answering twice is 409
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Answers"}}}}
      responses:
        "200": {$ref: "#/components/responses/Call"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/sessions/{id}/fork:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: forkSession
      summary: Copies a session
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Created"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/programs:
    parameters:
      - $ref: "#/components/parameters/user"
    get:
      operationId: listPrograms
      summary: Lists the caller's own prepared programs
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/ProgramPage"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: prepareProgram
      summary: Runs a program's top level, and keeps its state
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewProgram"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Created"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/programs/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    get:
      operationId: getProgram
      summary: Describes a prepared program
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    patch:
      operationId: extendProgram
      summary: Gives a prepared program another lifetime, and starts its idle time afresh
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Lifetime"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: closeProgram
      summary: Drops a prepared program
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/programs/{id}/call:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: callProgram
      summary: Calls a function once, or on each row
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ProgramCall"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces:
    parameters:
      - $ref: "#/components/parameters/user"
    get:
      operationId: listWorkspaces
      summary: Lists the caller's own workspaces
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/WorkspacePage"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: openWorkspace
      summary: Starts a container
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewWorkspace"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Created"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    get:
      operationId: getWorkspace
      summary: Describes a workspace
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    patch:
      operationId: extendWorkspace
      summary: Gives a workspace another lifetime, and starts its idle time afresh
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Lifetime"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: closeWorkspace
      summary: Removes a workspace
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/exec:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: exec
      summary: Runs a command
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Command"}}}}
      responses:
        "200": {$ref: "#/components/responses/Call"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/files:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    get:
      operationId: listFiles
      summary: Lists a folder
      parameters:
        - $ref: "#/components/parameters/folder"
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Listing"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/files/{path}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/path"
      - $ref: "#/components/parameters/user"
    get:
      operationId: readFile
      summary: Reads a file. A path that ends in a slash is listed, as by listFiles
      responses:
        "200": {description: Done, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Refusal"}
    put:
      operationId: writeFile
      summary: Writes a file
      requestBody: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: deleteFile
      summary: Deletes a file or a folder
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/processes:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: startProcess
      summary: Starts a command that has no timeout
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewProcess"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Process"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/processes/{pid}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/pid"
      - $ref: "#/components/parameters/user"
    get:
      operationId: getProcess
      summary: A process's status and latest output
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Process"}}}}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: stopProcess
      summary: Kills a process
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/ports:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: exposePort
      summary: Gives a port a preview URL
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewPort"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Port"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/cells:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: runCell
      summary: Runs code in the workspace's interpreter of its language, which keeps its variables
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Cell"}}}}
      responses:
        "200": {$ref: "#/components/responses/Call"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/interpreters/{language}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/language"
      - $ref: "#/components/parameters/user"
    delete:
      operationId: resetInterpreter
      summary: Ends an interpreter, and so forgets its variables
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/folders:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: makeFolder
      summary: Makes a folder, and those above it
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewFolder"}}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/move:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: moveFile
      summary: Moves a file or a folder
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Move"}}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/archive:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/folder"
      - $ref: "#/components/parameters/user"
    get:
      operationId: packFolder
      summary: What is in a folder, as a gzipped tar archive
      responses:
        "200": {description: Done, content: {application/gzip: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Refusal"}
    put:
      operationId: unpackArchive
      summary: Unpacks a tar archive, gzipped or not, into a folder
      requestBody: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/terminals:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    post:
      operationId: openTerminal
      summary: Starts a shell in a terminal, as a process
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewTerminal"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Process"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/processes/{pid}/logs:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/pid"
      - $ref: "#/components/parameters/user"
    get:
      operationId: followProcess
      summary: A process's output as it comes
      responses:
        "200": {description: "The events stdout {text} and stderr {text}, then exit {status, exitCode}", content: {text/event-stream: {}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/processes/{pid}/input:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/pid"
      - $ref: "#/components/parameters/user"
    post:
      operationId: sendInput
      summary: Adds to the input of an interactive process or a terminal, or ends it
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Input"}}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/processes/{pid}/resize:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/pid"
      - $ref: "#/components/parameters/user"
    post:
      operationId: resizeTerminal
      summary: Changes a terminal's size
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/TerminalSize"}}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/ports/{port}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/port"
      - $ref: "#/components/parameters/user"
    delete:
      operationId: revokePort
      summary: Ends a port's preview
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/ports/{port}/wait:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/port"
      - $ref: "#/components/parameters/user"
    post:
      operationId: awaitPort
      summary: Waits for something to listen on a port
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/PortWait"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/PortState"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/audit:
    parameters:
      - $ref: "#/components/parameters/user"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/auditCursor"
    get:
      operationId: listRecords
      summary: The tenant's audit records, or one user's, the latest first
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/AuditPage"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/audit/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    get:
      operationId: getRecord
      summary: The audit record with a result's id
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/AuditRecord"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /mcp:
    parameters:
      - $ref: "#/components/parameters/user"
    post:
      operationId: mcp
      summary: Model Context Protocol, over streamable HTTP
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}}
        "202": {description: A notification was taken}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v2/runtimes:
    parameters:
      - $ref: "#/components/parameters/user"
    get:
      operationId: pistonRuntimes
      summary: Piston's list of languages
      responses:
        "200": {description: Done, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Message"}}}}}
        default: {description: "A refusal, as {message}"}
  /api/v2/execute:
    parameters:
      - $ref: "#/components/parameters/user"
    post:
      operationId: pistonExecute
      summary: Runs a program by Piston's protocol
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}}
        default: {description: "A refusal, as {message}"}
  /:
    get:
      operationId: playground
      summary: The playground
      security: []
      responses:
        "200": {description: Done, content: {text/html: {schema: {type: string}}}}
  /openapi.json:
    get:
      operationId: openApi
      summary: This document
      security: []
      responses:
        "200": {description: Done, content: {application/json: {schema: {type: object}}}}
  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      security: []
      responses:
        "200": {description: Done, content: {text/plain: {schema: {type: string}}}}
  /healthz:
    get:
      operationId: health
      summary: 200 while the process answers
      security: []
      responses:
        "200": {description: Done, content: {application/json: {schema: {type: object}}}}
  /readyz:
    get:
      operationId: readiness
      summary: 200 once warmed up; 503 before that, while the audit spool is full, and from SIGTERM on
      security: []
      responses:
        "200": {description: "The status is ready, or degraded while the database is away", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /operator/metrics:
    get:
      operationId: tenantMetrics
      summary: Prometheus metrics by tenant. The key must be one of server.operatorKeys
      responses:
        "200": {description: Done, content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /operator/reload:
    post:
      operationId: reload
      summary: Reads keys, quotas and grants again, or gives 422 and changes nothing. The key must be one of server.operatorKeys
      responses:
        "200": {description: Done, content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Refusal"}
components:
  securitySchemes:
    key: {type: http, scheme: bearer}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    pid: {name: pid, in: path, required: true, schema: {type: string}}
    port: {name: port, in: path, required: true, schema: {type: integer, format: int32, minimum: 1, maximum: 65535}}
    language: {name: language, in: path, required: true, schema: {type: string}}
    path: {name: path, in: path, required: true, schema: {type: string}, description: In /work; it may have slashes}
    folder: {name: path, in: query, schema: {type: string}, description: "A folder, by default /work"}
    user:
      name: user
      in: query
      schema: &user {type: string, minLength: 1, maxLength: 256, pattern: '^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$'}
      description: The end user, with no control character. A JSON body may name it instead
    limit: {name: limit, in: query, schema: {type: integer, format: int32, minimum: 1, maximum: 1000}, description: 100 by default}
    cursor: {name: cursor, in: query, schema: {type: string, pattern: "^[a-z0-9-]{0,64}$"}, description: An earlier page's nextCursor}
    auditCursor: {name: cursor, in: query, schema: {type: string, pattern: "^[1-9][0-9]{0,17}$"}, description: An earlier page's nextCursor}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      schema: {type: string, minLength: 1, maxLength: 255}
      description: A retry with the same key gets the first answer, and does nothing again
  responses:
    Call:
      description: >-
        The result, whatever the guest did. A client that prefers text/event-stream gets the events
        started {id}, then stdout {text} and stderr {text}, then one result.
      content:
        application/json: {schema: {$ref: "#/components/schemas/Result"}}
        text/event-stream: {}
    Refusal:
      description: 400, 401, 403, 404, 409, 413, 422, 429 with Retry-After, or 503
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
  # No request's field has a `default`, which generated clients would send, even past a tenant's ceiling.
  # Fields are shared by anchors, since generators cannot follow a reference into a schema.
  schemas:
    Bytes:
      type: object
      required: [$bytes]
      properties:
        $bytes: {type: string, format: byte}
    Contents:
      oneOf: [{type: string}, {$ref: "#/components/schemas/Bytes"}]
    Limits:
      type: object
      additionalProperties: false
      properties:
        timeoutMs: {type: integer, format: int64, minimum: 1, description: 60 seconds by default}
        computeMs: {type: integer, format: int64, minimum: 1, description: 30 seconds by default}
        fuel: {type: integer, format: int64, minimum: 1}
        memoryBytes: {type: integer, format: int64, minimum: 1, description: 128 MiB by default}
        outputBytes: {type: integer, format: int64, minimum: 0, description: 1 MiB by default}
        valueBytes: {type: integer, format: int64, minimum: 4, description: 8 MiB by default}
        hostCalls: {type: integer, format: int64, minimum: 0, description: "1,000 by default"}
        fileBytes: {type: integer, format: int64, minimum: 0, description: 64 MiB by default}
    Job:
      type: object
      required: [language, code]
      additionalProperties: false
      properties:
        language: &language {type: string, description: "javascript, typescript, python, wasm or shell", examples: [javascript]}
        code: &code {type: string, description: "Source text, or a Wasm module in base64", examples: ["6 * 7"]}
        input: &input {description: "Any value: input in JavaScript, inputs in Python"}
        stdin: &contents {$ref: "#/components/schemas/Contents"}
        args: &args {type: array, items: {type: string}}
        env: &env {type: object, additionalProperties: {type: string}}
        files: &files {type: object, additionalProperties: *contents}
        user: *user
        limits: &limits {$ref: "#/components/schemas/Limits"}
        needs: {type: array, items: {$ref: "#/components/schemas/Need"}}
        containerImage: &containerImage {type: string, description: One of the images that the operator has named}
        environment: &environment {type: string, description: Another name for containerImage}
        fallback: {type: boolean, description: "Whether it may run again in a container, which is the default"}
        seed: &long {type: integer, format: int64}
        export: {type: string, description: "A Wasm function to call, with input as its arguments"}
    Need: {type: string, enum: [filesystem, processes, packages]}
    SessionJob:
      type: object
      required: [code]
      additionalProperties: false
      properties:
        language: *language
        code: *code
        input: *input
        stdin: *contents
        args: *args
        env: *env
        files: *files
        user: *user
        limits: *limits
        seed: *long
        tools: {type: array, items: {$ref: "#/components/schemas/Tool"}, description: Functions that the caller answers}
    Tool:
      type: object
      required: [name]
      additionalProperties: false
      properties:
        name: &text {type: string}
        description: *text
        schema: {type: object, additionalProperties: true, description: "The JSON Schema of its one argument"}
    Pending:
      type: object
      required: [id, name]
      properties:
        id: *text
        name: *text
        arguments: {description: "The object that was passed. For a tool with no schema that was passed anything else, a list"}
    Answer:
      type: object
      required: [id]
      additionalProperties: false
      properties:
        id: *text
        value: {}
        error: {type: string, description: In place of a value}
    Answers:
      type: object
      required: [answers]
      additionalProperties: false
      properties:
        answers: {type: array, items: {$ref: "#/components/schemas/Answer"}}
        limits: *limits
        user: *user
    Lifetime:
      type: object
      additionalProperties: false
      properties:
        idleTimeoutMs: {type: integer, format: int64, minimum: 1}
        maxLifetimeMs: {type: integer, format: int64, minimum: 1, description: Counted from when it was made}
        user: *user
    Summary:
      type: object
      required: [id, durable, metadata, createdAt, expiresAt, idleTimeoutMs, maxLifetimeMs]
      properties:
        id: *text
        language: &textOrNull {type: [string, "null"]}
        durable: {type: boolean}
        metadata: &object {type: object, additionalProperties: true}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
        idleTimeoutMs: *long
        maxLifetimeMs: *long
        pending: {type: array, items: {$ref: "#/components/schemas/Pending"}, description: Only when one session is asked for}
    GuestError:
      type: object
      required: [name, message]
      properties:
        name: *text
        message: *text
        line: &intOrNull {type: [integer, "null"], format: int32}
        stack: *textOrNull
        limit: {type: [string, "null"], examples: [timeout, compute, fuel, memory, stack, output, value, hostCalls, files]}
    CheckResult:
      type: object
      properties:
        error: &error {anyOf: [{$ref: "#/components/schemas/GuestError"}, {type: "null"}]}
    Result:
      type: object
      required: [id, status, tier, stdout, stderr, outputs, files, calls, usage]
      properties:
        id: *text
        status: {type: string, examples: [ok, error, limit_exceeded, needs_container, cancelled, overloaded, internal_error, suspended]}
        tier: {type: string, examples: [isolate, container]}
        value: {}
        stdout: *text
        stderr: *text
        outputs: {type: array, items: *object, description: "What the program displayed, in order. Each maps media types to content"}
        exitCode: *intOrNull
        error: *error
        files:
          description: Those that it made or changed, and null for those that it deleted
          type: object
          additionalProperties: {anyOf: [{$ref: "#/components/schemas/Bytes"}, {type: "null"}]}
        calls: {type: array, items: {$ref: "#/components/schemas/HostCall"}}
        pending: {type: array, items: {$ref: "#/components/schemas/Pending"}, description: What a suspended call waits for}
        usage: {$ref: "#/components/schemas/Usage"}
        rows: {type: array, items: {$ref: "#/components/schemas/Row"}, description: Only for a batch}
    HostCall:
      type: object
      required: [name, durationMs, outcome]
      properties: {name: *text, durationMs: &double {type: number, format: double}, outcome: *text}
    Usage:
      type: object
      required: [wallMs, fuel, memoryBytes, hostCalls]
      properties: {wallMs: *double, fuel: *long, memoryBytes: *long, hostCalls: *long}
    Row:
      type: object
      properties: {value: {}, error: *error}
    NewSession:
      type: object
      required: [language]
      additionalProperties: false
      properties:
        language: *language
        durable: &durable {type: boolean, description: "Whether it is stored, so that any server on the database can serve it"}
        metadata: &metadata {type: object, additionalProperties: true, description: "Up to 4 KiB, which listings show"}
        user: *user
        idleTimeoutMs: &lifetime {type: integer, format: int64, minimum: 1, description: "10 minutes by default, or 7 days if it is durable"}
        maxLifetimeMs: *lifetime
    NewProgram:
      type: object
      required: [language, code]
      properties:
        language: *language
        code: *code
        input: *input
        stdin: *contents
        args: *args
        env: *env
        files: *files
        user: *user
        limits: *limits
        seed: *long
        durable: *durable
        metadata: *metadata
        idleTimeoutMs: *lifetime
        maxLifetimeMs: {type: integer, format: int64, minimum: 1}
    ProgramCall:
      type: object
      additionalProperties: false
      properties:
        function: {type: string, description: "By default, the default export"}
        arguments: {type: array, items: {}}
        rows: {type: array, items: {}, description: "In place of arguments, for a batch"}
        rowComputeMs: {type: integer, format: int64, minimum: 1, description: "A limit on each row, past which that row alone fails"}
        stdin: *contents
        args: *args
        env: *env
        files: *files
        user: *user
        limits: *limits
        seed: *long
    NewWorkspace:
      type: object
      additionalProperties: false
      properties:
        containerImage: *containerImage
        environment: *environment
        metadata: *metadata
        user: *user
        idleTimeoutMs: &tenMinutes {type: integer, format: int64, minimum: 1, description: 10 minutes by default}
        maxLifetimeMs: *tenMinutes
    Command:
      type: object
      additionalProperties: false
      properties:
        command: &command {type: string, description: "A shell script, in place of language and code"}
        language: *language
        code: *code
        directory: &directory {type: string, description: "The working directory, absolute or in /work"}
        input: *input
        stdin: *contents
        args: *args
        env: *env
        files: *files
        user: *user
        limits: *limits
    Cell:
      type: object
      required: [language, code]
      additionalProperties: false
      properties:
        language: *language
        code: *code
        directory: *directory
        input: *input
        stdin: *contents
        args: *args
        env: *env
        files: *files
        user: *user
        limits: *limits
    NewProcess:
      type: object
      additionalProperties: false
      properties:
        command: *command
        language: *language
        code: *code
        directory: *directory
        interactive: {type: boolean, description: "Whether its standard input stays open, for sendInput"}
        input: *input
        stdin: *contents
        args: *args
        env: *env
        files: *files
        user: *user
        limits: *limits
    NewTerminal:
      type: object
      additionalProperties: false
      properties:
        columns: &size {type: integer, format: int32, minimum: 1, maximum: 1000}
        rows: *size
        directory: *directory
        user: *user
    TerminalSize:
      type: object
      required: [columns, rows]
      additionalProperties: false
      properties: {columns: *size, rows: *size, user: *user}
    Input:
      type: object
      additionalProperties: false
      properties:
        data: *contents
        close: {type: boolean, description: Whether the input ends after this}
        user: *user
    Process:
      type: object
      required: [id, status, stdout, stderr]
      properties:
        id: *text
        status: {type: string, description: "running, or a result's status"}
        exitCode: *intOrNull
        stdout: *text
        stderr: *text
    NewPort:
      type: object
      required: [port]
      additionalProperties: false
      properties:
        port: &port {type: integer, format: int32, minimum: 1, maximum: 65535}
        user: *user
    Port:
      type: object
      required: [port, url]
      properties: {port: *port, url: *text}
    PortWait:
      type: object
      additionalProperties: false
      properties:
        timeoutMs: {type: integer, format: int64, minimum: 0, maximum: 600000, description: 30 seconds by default}
        user: *user
    PortState:
      type: object
      required: [listening]
      properties: {listening: {type: boolean}}
    NewFolder:
      type: object
      required: [path]
      additionalProperties: false
      properties: {path: *text, user: *user}
    Move:
      type: object
      required: [from, to]
      additionalProperties: false
      properties: {from: *text, to: *text, user: *user}
    Entry:
      type: object
      required: [name, type, sizeBytes]
      properties: {name: *text, type: *text, sizeBytes: *long}
    Listing:
      type: object
      required: [entries]
      properties:
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}}
    Created:
      type: object
      required: [id]
      properties: {id: *text}
    SessionPage:
      type: object
      required: [sessions]
      properties:
        sessions: &summaries {type: array, items: {$ref: "#/components/schemas/Summary"}}
        nextCursor: *textOrNull
    ProgramPage:
      type: object
      required: [programs]
      properties: {programs: *summaries, nextCursor: *textOrNull}
    WorkspacePage:
      type: object
      required: [workspaces]
      properties: {workspaces: *summaries, nextCursor: *textOrNull}
    Declarations:
      type: object
      required: [typescript, python]
      properties: {typescript: *text, python: *text}
    Tenant:
      type: object
      required: [name, limits, libraries, bindings, maxLifetimeMs, maxContainers]
      properties:
        name: *text
        limits: *limits
        libraries: {type: object, additionalProperties: {type: array, items: *text}, description: "By language, each with its version"}
        bindings: {type: array, items: *text}
        maxLifetimeMs: {type: integer, format: int64, description: The longest that a session may ask to live}
        maxContainers: {type: integer, format: int32, description: Zero if containers are not granted}
    AuditRecord:
      type: object
      additionalProperties: true
      description: Who ran what, with which grants, and how it ended. It has no input, output or value.
    AuditPage:
      type: object
      required: [records]
      properties:
        records: {type: array, items: {$ref: "#/components/schemas/AuditRecord"}}
        nextCursor: *textOrNull
    Message:
      type: object
      additionalProperties: true
      description: As that protocol defines it
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: *text
        title: *text
        status: {type: integer, format: int32}
        detail: *text
        field: {type: string, description: "The field at fault, if it is one field"}
