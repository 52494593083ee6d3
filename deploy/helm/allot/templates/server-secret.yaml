{{- $server := .Values.server }}
{{- if and $server.existingSecret (or $server.databaseUrl $server.adminToken) }}
{{- fail "server.existingSecret replaces server.databaseUrl and server.adminToken; give one or the other" }}
{{- end }}
{{- if and $server.enabled (not $server.existingSecret) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "allot.name" . }}
  labels: {{- include "allot.labels" (list . "server") | nindent 4 }}
data:
  database-url: {{ required "server.databaseUrl or server.existingSecret is required" $server.databaseUrl | b64enc | quote }}
  admin-token: {{ required "server.adminToken or server.existingSecret is required" $server.adminToken | b64enc | quote }}
{{- end }}
