kind: TeamQuota
name: ocr
parent: lab
labels: &labels {env: prod}
annotations: {<<: *labels, note: "two\nlines"}
resources: {p: {gpu: 2, cpu: 500m, memory: 1Gi}, q: {slots: 2}}
resourceSharingConfig:
  strategy: LendAndBorrow
  borrowLimit: unlimited
  absoluteBorrowLimits: {p: {gpu: 1}}
  absoluteLendLimits: {p: {gpu: 1}}
preemptTeamTasks: Never
fairShareWeight: 3
activationState: Enabled
maxPriority: 50
namespaces: [ocr]
---
{kind: PriorityClass, name: low, priority: -5}
