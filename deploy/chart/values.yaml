# The server's image, as built from server/Dockerfile.
image: cloche
imagePullSecrets: []
replicas: 2
resources:
  requests: {cpu: "2", memory: 4Gi}
  limits: {memory: 4Gi}
nodeSelector: {}
tolerations: []
podAnnotations: {}

# The server's configuration, as docs/reference/configuration.md describes it. It is laid over the chart's own,
# and needs `tenants`, such as {acme: {keys: ["sha256:..."], quotas: {maxContainers: 20}}}.
config:
  server:
    # Longer than the cluster takes to stop sending requests to a pod that is leaving.
    drainDelay: 10s
    drainTimeout: 65s
  containers:
    images: {default: cloche/default}
    warm: 2
    # runtime: gvisor                            # the pods' runtimeClassName
    # previews: {url: "https://*.preview.example"}
# More than drainDelay and drainTimeout together.
terminationGracePeriodSeconds: 90

# Secrets whose keys the configuration reads, as {file: /secrets/NAME/KEY}.
secrets: []

service:
  type: ClusterIP
  nodePorts: {}

guests:
  # The chart makes this namespace, for guests' pods alone. The default is the release's, with "-guests".
  namespace: ""
  maxPods: 200

postgresql:
  # A JDBC URL. Without one the chart runs a single PostgreSQL, with no backup and no fail-over.
  url: ""
  user: cloche
  # A secret with the key `password`. Without one the chart makes it.
  existingSecret: ""
  image: docker.io/library/postgres:18
  storage: 20Gi
  storageClassName: null
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
