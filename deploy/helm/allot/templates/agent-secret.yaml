{{- range $name, $pool := .Values.agent.pools }}
{{- if eq (empty $pool.token) (empty $pool.existingSecret) }}
{{- fail (printf "agent.pools.%s needs exactly one of token and existingSecret" $name) }}
{{- end }}
{{- if $pool.token }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "allot.name" $ }}-agent-{{ $name }}
  labels: {{- include "allot.labels" (list $ "agent") | nindent 4 }}
data:
  token: {{ b64enc $pool.token | quote }}
{{- end }}
{{- end }}
