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
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
      responses:
        "200": {$ref: "#/components/responses/Call"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/check:
    parameters:
      - $ref: "#/components/parameters/user"
    post:
      operationId: check
      summary: Compiles a job's program, and runs none of it
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {properties: {error: {$ref: "#/components/schemas/Error"}}}}}}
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
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewSession"}}}}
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
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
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
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Answers"}}}}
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
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewProgram"}}}}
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
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Command"}}}}
      responses:
        "200": {$ref: "#/components/responses/Call"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/workspaces/{id}/files:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    get:
      operationId: listFiles
      summary: Lists the working directory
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
      summary: Reads a file, or lists a folder whose path ends in a slash
      responses:
        "200": {description: Done, content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Refusal"}
    put:
      operationId: writeFile
      summary: Writes a file
      requestBody: {content: {application/octet-stream: {}}}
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
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Command"}}}}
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
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Port"}}}}
      responses:
        "201": {description: Created, content: {application/json: {schema: {$ref: "#/components/schemas/Port"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/audit:
    parameters:
      - $ref: "#/components/parameters/user"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/cursor"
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
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /api/v2/runtimes:
    parameters:
      - $ref: "#/components/parameters/user"
    get:
      operationId: pistonRuntimes
      summary: Piston's list of languages
      responses:
        "200": {description: Done, content: {application/json: {}}}
        default: {description: "A refusal, as {message}"}
  /api/v2/execute:
    parameters:
      - $ref: "#/components/parameters/user"
    post:
      operationId: pistonExecute
      summary: Runs a program by Piston's protocol
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Message"}}}}
        default: {description: "A refusal, as {message}"}
  /:
    get:
      operationId: playground
      summary: The playground
      security: []
      responses:
        "200": {description: Done, content: {text/html: {}}}
  /openapi.json:
    get:
      operationId: openApi
      summary: This document
      security: []
      responses:
        "200": {description: Done, content: {application/json: {}}}
  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      security: []
      responses:
        "200": {description: Done, content: {text/plain: {}}}
  /healthz:
    get:
      operationId: health
      summary: 200 while the process answers
      security: []
      responses:
        "200": {description: Done, content: {application/json: {}}}
  /readyz:
    get:
      operationId: readiness
      summary: 200 once warmed up; 503 before that, while the audit spool is full, and from SIGTERM on
      security: []
      responses:
        "200": {description: "The status is ready, or degraded while the database is away", content: {application/json: {}}}
  /operator/metrics:
    get:
      operationId: tenantMetrics
      summary: Prometheus metrics by tenant. The key must be one of server.operatorKeys
      responses:
        "200": {description: Done, content: {text/plain: {}}}
  /operator/reload:
    post:
      operationId: reload
      summary: Reads keys, quotas and grants again. The key must be one of server.operatorKeys
      responses:
        "200": {description: Done, content: {application/json: {}}}
        "422": {description: "The file is wrong, and nothing has changed", content: {application/problem+json: {}}}
components:
  securitySchemes:
    key: {type: http, scheme: bearer}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    pid: {name: pid, in: path, required: true, schema: {type: string}}
    path: {name: path, in: path, required: true, schema: {type: string}, description: In /work; it may have slashes}
    user: {name: user, in: query, schema: {type: string}, description: The end user. A JSON body may name it instead}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    cursor: {name: cursor, in: query, schema: {type: string}, description: An earlier page's nextCursor}
  responses:
    Call:
      description: >-
        The result, whatever the guest did. As events: started {id}, then stdout {text} and
        stderr {text}, then one result.
      content:
        application/json: {schema: {$ref: "#/components/schemas/Result"}}
        text/event-stream: {}
    Refusal:
      description: 400, 401, 403, 404, 409, 413, 422, 429 with Retry-After, or 503
      content:
        application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}
  schemas:
    Bytes:
      type: object
      required: [$bytes]
      properties:
        $bytes: {type: string, contentEncoding: base64}
    Contents:
      oneOf: [{type: string}, {$ref: "#/components/schemas/Bytes"}]
    Limits:
      type: object
      additionalProperties: false
      properties:
        timeoutMs: {type: integer, default: 60000}
        computeMs: {type: integer, default: 30000}
        fuel: {type: integer}
        memoryBytes: {type: integer, default: 134217728}
        outputBytes: {type: integer, default: 1048576}
        valueBytes: {type: integer, default: 8388608}
        hostCalls: {type: integer, default: 1000}
        fileBytes: {type: integer, default: 67108864}
    Job:
      type: object
      required: [code]
      additionalProperties: false
      properties:
        language: {type: string, description: "javascript, typescript, python, wasm or shell. Only a session's job may leave it out"}
        code: {type: string, description: "Source text, or a Wasm module in base64"}
        input: {description: "Any value: input in JavaScript, inputs in Python"}
        stdin: {$ref: "#/components/schemas/Contents"}
        args: {type: array, items: {type: string}}
        env: {type: object, additionalProperties: {type: string}}
        files: {type: object, additionalProperties: {$ref: "#/components/schemas/Contents"}}
        user: {type: string, maxLength: 256}
        limits: {$ref: "#/components/schemas/Limits"}
        needs: {type: array, items: {enum: [filesystem, processes, packages]}}
        containerImage: {type: string, description: One of the images that the operator has named}
        environment: {type: string, description: Another name for containerImage}
        fallback: {type: boolean, default: true}
        seed: {type: integer}
        export: {type: string, description: "A Wasm function to call, with input as its arguments"}
        tools:
          description: Only in a session. Functions that the caller answers
          type: array
          items: {$ref: "#/components/schemas/Tool"}
    Tool:
      type: object
      required: [name]
      additionalProperties: false
      properties:
        name: {type: string}
        description: {type: string}
        schema: {type: object, description: "The JSON Schema of its one argument"}
    Pending:
      properties:
        id: {type: string}
        name: {type: string}
        arguments: {description: "The object that was passed. For a tool with no schema that was passed anything else, a list"}
    Answers:
      type: object
      required: [answers]
      additionalProperties: false
      properties:
        answers:
          type: array
          items:
            required: [id]
            properties: {id: {type: string}, value: {}, error: {type: string, description: In place of a value}}
        limits: {$ref: "#/components/schemas/Limits"}
        user: {type: string, maxLength: 256}
    Lifetime:
      type: object
      additionalProperties: false
      properties:
        idleTimeoutMs: {type: integer, minimum: 1}
        maxLifetimeMs: {type: integer, minimum: 1, description: Counted from when it was made}
        user: {type: string, maxLength: 256}
    Summary:
      properties:
        id: {type: string}
        language: {type: [string, "null"]}
        durable: {type: boolean}
        metadata: {type: object}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
        idleTimeoutMs: {type: integer}
        maxLifetimeMs: {type: integer}
        pending: {type: array, items: {$ref: "#/components/schemas/Pending"}, description: Only when one session is asked for}
    Error:
      type: [object, "null"]
      properties:
        name: {type: string}
        message: {type: string}
        line: {type: [integer, "null"]}
        stack: {type: [string, "null"]}
        limit: {type: [string, "null"], examples: [timeout, compute, fuel, memory, stack, output, value, hostCalls, files]}
    Result:
      type: object
      properties:
        id: {type: string}
        status: {type: string, examples: [ok, error, limit_exceeded, needs_container, cancelled, overloaded, internal_error, suspended]}
        tier: {type: string, examples: [isolate, container]}
        value: {}
        stdout: {type: string}
        stderr: {type: string}
        outputs:
          description: What the program displayed, in order. Each maps media types to content.
          type: array
          items: {type: object}
        exitCode: {type: [integer, "null"]}
        error: {$ref: "#/components/schemas/Error"}
        files:
          type: object
          additionalProperties:
            oneOf: [{$ref: "#/components/schemas/Bytes"}, {type: "null"}]
        calls:
          type: array
          items:
            properties: {name: {type: string}, durationMs: {type: number}, outcome: {type: string}}
        pending: {type: array, items: {$ref: "#/components/schemas/Pending"}, description: What a suspended call waits for}
        usage:
          properties: {wallMs: {type: number}, fuel: {type: integer}, memoryBytes: {type: integer}, hostCalls: {type: integer}}
        rows:
          description: Only for a batch
          type: array
          items:
            properties: {value: {}, error: {$ref: "#/components/schemas/Error"}}
    NewSession:
      type: object
      required: [language]
      additionalProperties: false
      properties:
        durable: {type: boolean, default: false, description: "Whether it is stored, so that any server on the database can serve it"}
        metadata: {type: object, description: "Up to 4 KiB, which listings show"}
        language: {$ref: "#/components/schemas/Job/properties/language"}
        user: {$ref: "#/components/schemas/Job/properties/user"}
        idleTimeoutMs: {type: integer, minimum: 1, description: "10 minutes by default, or 7 days if it is durable"}
        maxLifetimeMs: {type: integer, minimum: 1, description: "10 minutes by default, or 7 days if it is durable"}
    NewProgram:
      type: object
      required: [language, code]
      properties:
        durable: {type: boolean, default: false, description: "Whether it is stored, so that any server on the database can serve it"}
        metadata: {type: object, description: "Up to 4 KiB, which listings show"}
        maxLifetimeMs: {type: integer, minimum: 1}
        language: {$ref: "#/components/schemas/Job/properties/language"}
        code: {$ref: "#/components/schemas/Job/properties/code"}
        input: {$ref: "#/components/schemas/Job/properties/input"}
        stdin: {$ref: "#/components/schemas/Job/properties/stdin"}
        args: {$ref: "#/components/schemas/Job/properties/args"}
        env: {$ref: "#/components/schemas/Job/properties/env"}
        files: {$ref: "#/components/schemas/Job/properties/files"}
        user: {$ref: "#/components/schemas/Job/properties/user"}
        limits: {$ref: "#/components/schemas/Job/properties/limits"}
        seed: {$ref: "#/components/schemas/Job/properties/seed"}
        idleTimeoutMs: {type: integer, minimum: 1, description: "10 minutes by default, or 7 days if it is durable"}
    ProgramCall:
      type: object
      additionalProperties: false
      properties:
        function: {type: string, default: default}
        arguments: {type: array}
        rows: {type: array, description: "In place of arguments, for a batch"}
        rowComputeMs: {type: integer, minimum: 1, description: "A limit on each row, past which that row alone fails"}
        stdin: {$ref: "#/components/schemas/Job/properties/stdin"}
        args: {$ref: "#/components/schemas/Job/properties/args"}
        env: {$ref: "#/components/schemas/Job/properties/env"}
        files: {$ref: "#/components/schemas/Job/properties/files"}
        user: {$ref: "#/components/schemas/Job/properties/user"}
        limits: {$ref: "#/components/schemas/Job/properties/limits"}
        seed: {$ref: "#/components/schemas/Job/properties/seed"}
    NewWorkspace:
      type: object
      additionalProperties: false
      properties:
        metadata: {type: object, description: "Up to 4 KiB, which listings show"}
        containerImage: {$ref: "#/components/schemas/Job/properties/containerImage"}
        environment: {$ref: "#/components/schemas/Job/properties/environment"}
        user: {$ref: "#/components/schemas/Job/properties/user"}
        idleTimeoutMs: {type: integer, minimum: 1, default: 600000}
        maxLifetimeMs: {type: integer, minimum: 1, default: 600000}
    Command:
      type: object
      additionalProperties: false
      properties:
        command: {type: string, description: "A shell script, in place of language and code"}
        language: {$ref: "#/components/schemas/Job/properties/language"}
        code: {$ref: "#/components/schemas/Job/properties/code"}
        input: {$ref: "#/components/schemas/Job/properties/input"}
        stdin: {$ref: "#/components/schemas/Job/properties/stdin"}
        args: {$ref: "#/components/schemas/Job/properties/args"}
        env: {$ref: "#/components/schemas/Job/properties/env"}
        files: {$ref: "#/components/schemas/Job/properties/files"}
        user: {$ref: "#/components/schemas/Job/properties/user"}
        limits: {$ref: "#/components/schemas/Job/properties/limits"}
    Process:
      properties:
        id: {type: string}
        status: {type: string, description: "running, or a result's status"}
        exitCode: {type: [integer, "null"]}
        stdout: {type: string}
        stderr: {type: string}
    Port:
      required: [port]
      properties:
        port: {type: integer, minimum: 1, maximum: 65535}
        url: {type: string, readOnly: true}
    Listing:
      properties:
        entries:
          type: array
          items:
            properties: {name: {type: string}, type: {type: string}, sizeBytes: {type: integer}}
    Created:
      properties: {id: {type: string}}
    SessionPage:
      properties:
        sessions: {type: array, items: {$ref: "#/components/schemas/Summary"}}
        nextCursor: {type: [string, "null"]}
    ProgramPage:
      properties:
        programs: {type: array, items: {$ref: "#/components/schemas/Summary"}}
        nextCursor: {type: [string, "null"]}
    WorkspacePage:
      properties:
        workspaces: {type: array, items: {$ref: "#/components/schemas/Summary"}}
        nextCursor: {type: [string, "null"]}
    Declarations:
      properties: {typescript: {type: string}, python: {type: string}}
    AuditRecord:
      type: object
      description: Who ran what, with which grants, and how it ended. It has no input, output or value.
    AuditPage:
      properties:
        records: {type: array, items: {$ref: "#/components/schemas/AuditRecord"}}
        nextCursor: {type: [string, "null"]}
    Message:
      type: object
      description: As that protocol defines it
    Problem:
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        field: {type: string, description: "The field at fault, if it is one field"}
