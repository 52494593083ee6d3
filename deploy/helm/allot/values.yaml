image:
  # Required. No image is published: build deploy/docker/Dockerfile and push it to a registry of yours.
  repository: ""
  # The chart's appVersion, if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

server:
  # Turn it off for a cluster that has only agents, and set agent.url.
  enabled: true
  replicas: 3

  # Either a Secret of yours with the keys database-url and admin-token, or the two values.
  existingSecret: ""
  databaseUrl: ""
  adminToken: ""

  # A Secret of type kubernetes.io/tls. With it the server speaks HTTPS only, and picks up a renewal itself.
  tlsSecret: ""
  # A Secret whose ca.crt vouches for the receivers of webhooks.
  webhookCaSecret: ""

  # "[::]" in an IPv6 cluster.
  listenHost: 0.0.0.0
  # How long a stopping pod goes on serving, while the Service takes it out.
  drainSeconds: 5
  # Other options of `allot serve`, such as {log-level: debug, webhook-allow: [10.0.0.0/8]}.
  options: {}

  service:
    type: ClusterIP
    port: 8080
    annotations: {}
  resources:
    requests: {cpu: 250m, memory: 256Mi}
  podAnnotations: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}

agent:
  # A DaemonSet for each entry, since a token is for one pool. No node may match two entries.
  #   a100:
  #     nodeSelector: {nvidia.com/gpu.product: NVIDIA-A100-SXM4-80GB}
  #     existingSecret: allot-a100   # with the key token; or give token itself
  #     nodePool: a100               # the entry's name, if left out
  pools: {}

  # This release's Service, if empty.
  url: ""
  # A Secret whose ca.crt vouches for the server.
  caSecret: ""
  # NVIDIA's runtime puts nvidia-smi in the container. Empty where it is the default runtime.
  runtimeClassName: nvidia
  # The node's folder for the files that the agent writes. It has the same path in the container.
  configDir: /etc/allot
  # Options of `allot agent`; null removes one.
  options:
    device-plugin-config: /etc/allot/device-plugin.yaml
    # NVIDIA's device plugin reads its file again on SIGHUP. One that is not running reads it when it starts.
    reload-command: sh -ec 'for pid in $(pidof nvidia-device-plugin); do kill -HUP "$pid"; done'

  resources:
    requests: {cpu: 20m, memory: 64Mi}
  podAnnotations: {}
  priorityClassName: ""
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
