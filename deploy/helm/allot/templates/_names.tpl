{{- define "allot.name" -}}
{{ ternary .Release.Name (printf "%s-allot" .Release.Name) (contains "allot" .Release.Name) }}
{{- end }}

{{/* Takes a list: the root, and the component. */}}
{{- define "allot.selector" -}}
app.kubernetes.io/name: allot
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "allot.labels" -}}
{{ include "allot.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "allot.scheme" -}}
{{ if .Values.server.tlsSecret }}https{{ else }}http{{ end }}
{{- end }}

{{- define "allot.url" -}}
{{ include "allot.scheme" . }}://{{ include "allot.name" . }}.{{ .Release.Namespace }}.svc:{{ .Values.server.service.port }}
{{- end }}
