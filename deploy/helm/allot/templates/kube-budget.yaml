{{- if and .Values.kube.cluster (gt (int .Values.kube.replicas) 1) }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "allot.kube.name" . }}
  labels: {{- include "allot.labels" (list . "kube") | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "allot.selector" (list . "kube") | nindent 6 }}
{{- end }}
