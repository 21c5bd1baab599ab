# Where guests run, and all that the server may do in the cluster.
{{- $guests := include "cloche.guests" . }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ $guests }}
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: guests-have-no-network, namespace: {{ $guests }}}
spec:
  podSelector:
    matchLabels: {dev.cloche.role: guest}
  policyTypes: [Ingress, Egress]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: guests, namespace: {{ $guests }}}
spec:
  hard: {pods: {{ .Values.guests.maxPods | quote }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: run-guests, namespace: {{ $guests }}}
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, watch, patch, delete]
  - apiGroups: [""]
    resources: [pods/exec, pods/attach]
    verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: run-guests, namespace: {{ $guests }}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: run-guests}
subjects:
  - {kind: ServiceAccount, name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }}}
