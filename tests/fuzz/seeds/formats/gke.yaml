name: west
nodePools:
- name: train
  initialNodeCount: 1
  locations: [a, b]
  autoscaling: {enabled: true, maxNodeCount: 5}
  config:
    machineType: a2-highgpu-2g
    labels: {tier: gpu}
    accelerators:
    - acceleratorType: nvidia-tesla-a100
      acceleratorCount: 2
      gpuPartitionSize: 2g.10gb
      gpuSharingConfig: {gpuSharingStrategy: TIME_SHARING, maxSharedClientsPerGpu: 3}
      gpuDriverInstallationConfig: {gpuDriverVersion: LATEST}
