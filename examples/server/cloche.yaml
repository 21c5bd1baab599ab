# ACME_KEY_HASH is the hash that `./cloche key` prints.
#   ./cloche serve --config examples/server/cloche.yaml
tenants:
  acme:
    keys: [{env: ACME_KEY_HASH}]
    ceilings: {timeout: 2m, memoryBytes: 256MiB}
    rateLimit: {perSecond: 500, burst: 1000}
    keyValue:
      kv: {}
    logger: {}
    http:
      allow:
        - origin: https://api.example.com
  visitors:
    ceilings: {timeout: 5s, memoryBytes: 64MiB}
    quotas: {maxRunningCalls: 2, maxSessions: 100}
    rateLimit: {perSecond: 20}

server:
  anonymous: visitors

audit:
  retention: 90d
