{{- if .Values.server.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "allot.name" . }}
  labels: {{- include "allot.labels" (list . "server") | nindent 4 }}
  annotations: {{ toJson .Values.server.service.annotations }}
spec:
  type: {{ .Values.server.service.type }}
  selector: {{- include "allot.selector" (list . "server") | nindent 4 }}
  ports:
    - {name: {{ include "allot.scheme" . }}, port: {{ .Values.server.service.port }}, targetPort: api}
{{- end }}
