kind: ConfigMap
metadata: {name: lab-gpus}
data:
  any: |
    version: v1
    flags: {migStrategy: mixed}
    sharing: {timeSlicing: {resources: [{name: nvidia.com/mig-1g.5gb, replicas: 3}]}}
