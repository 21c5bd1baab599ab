{{- $labels := include "cloche.labels" (dict "root" . "name" "cloche") }}
apiVersion: v1
kind: ServiceAccount
metadata: {name: {{ .Release.Name }}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data:
  cloche.yaml: |{{ include "cloche.config" . | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata: {name: {{ .Release.Name }}}
spec:
  type: {{ .Values.service.type }}
  selector: {{- $labels | nindent 4 }}
  ports:
    {{- range $name, $port := dict "api" 8080 "previews" 8081 }}
    - name: {{ $name }}
      port: {{ $port }}
      {{- with get $.Values.service.nodePorts $name }}
      nodePort: {{ . }}
      {{- end }}
    {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: {{ .Release.Name }}}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- $labels | nindent 6 }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ .Release.Name }}}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations:
        checksum/config: {{ include "cloche.config" . | sha256sum }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      serviceAccountName: {{ .Release.Name }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ .Values.terminationGracePeriodSeconds }}
      securityContext: {{- include "cloche.podSecurity" 10001 | nindent 8 }}
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- $labels | nindent 14 }}
      containers:
        - name: cloche
          image: {{ .Values.image | quote }}
          imagePullPolicy: IfNotPresent
          args: [serve, --host, 0.0.0.0, --config, /etc/cloche/cloche.yaml]
          env:
            - {name: XDG_CACHE_HOME, value: /data/cache}
          ports:
            - {name: api, containerPort: 8080}
            - {name: previews, containerPort: 8081}
          securityContext: {{- include "cloche.containerSecurity" . | nindent 12 }}
          resources: {{ toJson .Values.resources }}
          # Libraries are prepared before the server listens, which may take minutes.
          startupProbe:
            httpGet: {path: /healthz, port: api}
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: api}
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: api}
            timeoutSeconds: 10
            failureThreshold: 6
          volumeMounts:
            - {name: config, mountPath: /etc/cloche, readOnly: true}
            - {name: password, mountPath: /secrets/postgresql, readOnly: true}
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            {{- range $number, $name := .Values.secrets }}
            - {name: secret-{{ $number }}, mountPath: /secrets/{{ $name }}, readOnly: true}
            {{- end }}
      volumes:
        - {name: config, configMap: {name: {{ .Release.Name }}}}
        - {name: password, secret: {secretName: {{ include "cloche.passwordSecret" . }}}}
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        {{- range $number, $name := .Values.secrets }}
        - {name: secret-{{ $number }}, secret: {secretName: {{ $name }}}}
        {{- end }}
