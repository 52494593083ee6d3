{{- define "allot.image" -}}
{{- $repository := required "image.repository is required: build deploy/docker/Dockerfile and push it" .Values.image.repository -}}
image: {{ printf "%s:%s" $repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
{{- end }}

{{/* Takes a list: the root, and the component's values. */}}
{{- define "allot.pod" -}}
# The variables of a Service named allot would begin with ALLOT_, as the options' do.
enableServiceLinks: false
imagePullSecrets: {{ toJson (first .).Values.image.pullSecrets }}
tolerations: {{ toJson (last .).tolerations }}
{{- with (last .).priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
{{- end }}

{{/* Takes a list: the root, and the component. */}}
{{- define "allot.spread" -}}
topologySpreadConstraints:
  - topologyKey: kubernetes.io/hostname
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "allot.selector" . | nindent 8 }}
{{- end }}

{{- define "allot.unprivilegedPod" -}}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "allot.unprivilegedContainer" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* A map as arguments. Helm would print a million as 1e+06, and Kubernetes would expand $(NAME). */}}
{{- define "allot.options" -}}
{{- range $name, $given := . }}
{{- range $value := ternary $given (list $given) (kindIs "slice" $given) }}
{{- if not (kindIs "invalid" $value) }}
- {{ printf "--%s=%v" $name (ternary (int64 $value) $value (kindIs "float64" $value)) | replace "$" "$$" | toJson }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
