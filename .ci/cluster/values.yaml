# The chart, as the tests install it. The keys are "a" and "b".
image: cloche-test/server
resources:
  requests: {cpu: 100m, memory: 2Gi}
  limits: {memory: 2Gi}
service:
  type: NodePort
  nodePorts: {api: 30080, previews: 30081}
postgresql:
  image: cloche-test/java
  storage: 1Gi
  resources: {requests: {cpu: 50m}}
config:
  server: {warmUp: 1ms}
  containers:
    images: {default: cloche-test/dev}
    warm: 1
  tenants:
    a:
      keys: ["sha256:ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"]
      quotas: {maxContainers: 8}
    b:
      keys: ["sha256:3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d"]
