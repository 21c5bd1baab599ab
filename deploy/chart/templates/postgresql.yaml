{{- if and .Values.postgresql.url (not .Values.postgresql.existingSecret) }}
{{- fail "postgresql.url needs postgresql.existingSecret, with its password" }}
{{- end }}
{{- if not .Values.postgresql.url }}
{{- $name := printf "%s-postgresql" .Release.Name }}
{{- $labels := include "cloche.labels" (dict "root" . "name" "postgresql") }}
{{- if not .Values.postgresql.existingSecret }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  # The database's volume outlives the release, and so must its password.
  annotations: {helm.sh/resource-policy: keep}
data:
  password: {{ lookup "v1" "Secret" .Release.Namespace $name | dig "data" "password" (randAlphaNum 32 | b64enc) }}
---
{{- end }}
apiVersion: v1
kind: Service
metadata: {name: {{ $name }}}
spec:
  selector: {{- $labels | nindent 4 }}
  ports: [{port: 5432}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: {{ $name }}}
spec:
  podSelector:
    matchLabels: {{- $labels | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {{- include "cloche.labels" (dict "root" . "name" "cloche") | nindent 14 }}
  egress:
    - to:
        - podSelector:
            matchLabels: {{- include "cloche.labels" (dict "root" . "name" "cloche") | nindent 14 }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: {{ $name }}}
spec:
  serviceName: {{ $name }}
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # initdb needs a user that has a name, and every image has nobody.
      securityContext: {{- include "cloche.podSecurity" 65534 | nindent 8 }}
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      containers:
        - name: postgresql
          image: {{ .Values.postgresql.image | quote }}
          imagePullPolicy: IfNotPresent
          command:
            - sh
            - -ec
            - |
              if [ ! -d /volume/data ]; then
                rm -rf /volume/new
                initdb --pgdata=/volume/new --username="$0" --pwfile=/secret/password --auth=scram-sha-256 --encoding=UTF8 --no-locale
                echo "host all all all scram-sha-256" >>/volume/new/pg_hba.conf
                mv /volume/new /volume/data
              fi
              chmod 700 /volume/data
              exec postgres -D /volume/data -h '*' -k /tmp -c max_connections=300
            - {{ .Values.postgresql.user | quote }}
          securityContext: {{- include "cloche.containerSecurity" . | nindent 12 }}
          resources: {{ toJson .Values.postgresql.resources }}
          readinessProbe:
            exec: {command: [pg_isready, --host=/tmp]}
            periodSeconds: 5
            timeoutSeconds: 5
          volumeMounts:
            - {name: data, mountPath: /volume}
            - {name: password, mountPath: /secret, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: password, secret: {secretName: {{ include "cloche.passwordSecret" . }}}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.postgresql.storageClassName }}
        storageClassName: {{ . }}
        {{- end }}
        resources:
          requests: {storage: {{ .Values.postgresql.storage }}}
{{- end }}
