{{- if .Values.kube.cluster }}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "allot.kube.name" . }}
  labels: {{- include "allot.labels" (list . "kube") | nindent 4 }}
spec:
  selector: {{- include "allot.selector" (list . "kube") | nindent 4 }}
  ports:
    - {name: https, port: {{ .Values.kube.webhook.port }}, targetPort: webhook}
{{- end }}
