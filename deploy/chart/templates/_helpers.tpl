{{- define "cloche.labels" -}}
app.kubernetes.io/name: {{ .name }}
app.kubernetes.io/instance: {{ .root.Release.Name }}
{{- end }}

{{- define "cloche.guests" -}}
{{- $name := .Values.guests.namespace | default (printf "%s-guests" .Release.Namespace) }}
{{- if eq $name .Release.Namespace }}
{{- fail "guests.namespace must differ from the release's, since the server may enter any pod there" }}
{{- end }}
{{- $name }}
{{- end }}

{{- define "cloche.passwordSecret" -}}
{{ .Values.postgresql.existingSecret | default (printf "%s-postgresql" .Release.Name) }}
{{- end }}

{{- define "cloche.podSecurity" -}}
runAsNonRoot: true
runAsUser: {{ . }}
runAsGroup: {{ . }}
fsGroup: {{ . }}
fsGroupChangePolicy: OnRootMismatch
seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "cloche.containerSecurity" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: {drop: [ALL]}
{{- end }}

{{- define "cloche.ownConfig" -}}
databases:
  shared:
    url: {{ .Values.postgresql.url | default (printf "jdbc:postgresql://%s-postgresql/postgres" .Release.Name) | quote }}
    user: {{ .Values.postgresql.user | quote }}
    password: {file: /secrets/postgresql/password}
server: {database: shared, data: /data}
sessions: {durableByDefault: true}
containers:
  kubernetes: {namespace: {{ include "cloche.guests" . }}, sharedWorkspaces: true}
  previews: {host: 0.0.0.0, port: 8081}
{{- end }}

{{- define "cloche.config" -}}
{{- if not .Values.config.tenants }}
{{- fail "config.tenants is required: give a tenant the hash that `cloche key` prints" }}
{{- end }}
{{- mergeOverwrite (include "cloche.ownConfig" . | fromYaml) .Values.config | toYaml }}
{{- end }}
