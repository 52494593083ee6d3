{{- $agent := .Values.agent }}
{{- range $name, $pool := $agent.pools }}
{{- if not (or $agent.url $.Values.server.enabled) }}
{{- fail "agent.url is required when server.enabled is false" }}
{{- end }}
{{- $fullName := printf "%s-agent-%s" (include "allot.name" $) $name }}
{{- $options := dict "url" ($agent.url | default (include "allot.url" $)) "node-pool" ($pool.nodePool | default $name) }}
{{- if $agent.caSecret }}
{{- $options = set $options "ca-cert" "/run/allot/ca/ca.crt" }}
{{- end }}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ $fullName }}
  labels: {{- include "allot.labels" (list $ "agent") | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "allot.selector" (list $ "agent") | nindent 6 }}
      allot/pool: {{ quote $name }}
  template:
    metadata:
      labels:
        {{- include "allot.labels" (list $ "agent") | nindent 8 }}
        allot/pool: {{ quote $name }}
      annotations: {{ merge (dict "checksum/secret" (toJson $pool.token | sha256sum)) $agent.podAnnotations | toJson }}
    spec:
      {{- include "allot.pod" (list $ $agent) | nindent 6 }}
      automountServiceAccountToken: false
      nodeSelector: {{ toJson $pool.nodeSelector }}
      {{- with $agent.runtimeClassName }}
      runtimeClassName: {{ quote . }}
      {{- end }}
      # For nvidia-smi to list processes, and for the reload command to signal the device plugin.
      hostPID: true
      containers:
        - name: agent
          {{- include "allot.image" $ | nindent 10 }}
          args:
            - agent
            - --state-dir=/var/lib/allot-agent
            {{- include "allot.options" $options | indent 12 }}
            {{- include "allot.options" $agent.options | indent 12 }}
          env:
            - name: ALLOT_NODE
              valueFrom:
                fieldRef: {fieldPath: spec.nodeName}
            - name: ALLOT_TOKEN
              valueFrom:
                secretKeyRef: {name: {{ $pool.existingSecret | default $fullName | quote }}, key: token}
            # Every GPU and MIG device, without taking one from the scheduler.
            - {name: NVIDIA_VISIBLE_DEVICES, value: all}
            - {name: NVIDIA_MIG_MONITOR_DEVICES, value: all}
            - {name: NVIDIA_DRIVER_CAPABILITIES, value: utility}
          resources: {{ toJson $agent.resources }}
          # To watch MIG devices, write the node's files and signal another container.
          securityContext: {privileged: true, runAsUser: 0, runAsGroup: 0}
          volumeMounts:
            - {name: state, mountPath: /var/lib/allot-agent}
            - {name: config, mountPath: {{ quote $agent.configDir }}}
            {{- if $agent.caSecret }}
            - {name: ca, mountPath: /run/allot/ca, readOnly: true}
            {{- end }}
      volumes:
        - name: state
          hostPath: {path: /var/lib/allot-agent, type: DirectoryOrCreate}
        - name: config
          hostPath: {path: {{ quote $agent.configDir }}, type: DirectoryOrCreate}
        {{- with $agent.caSecret }}
        - name: ca
          secret: {secretName: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}
        {{- end }}
{{- end }}
