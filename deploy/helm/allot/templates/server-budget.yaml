{{- if and .Values.server.enabled (gt (int .Values.server.replicas) 1) }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "allot.name" . }}
  labels: {{- include "allot.labels" (list . "server") | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "allot.selector" (list . "server") | nindent 6 }}
{{- end }}
