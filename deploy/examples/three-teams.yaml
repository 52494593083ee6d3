# Sixteen H100s shared by three teams. Each may borrow up to half its guarantee again while the others leave GPUs idle.
kind: AcceleratorSpec
name: 8x-h100
type: nvidia-h100-80gb
count: 8
---
kind: NodePool
name: h100
acceleratorSpec: 8x-h100
capacity: {gpu: 16}
---
{kind: TeamQuota, name: speech, resources: {h100: {gpu: 8}}}
---
{kind: TeamQuota, name: vision, resources: {h100: {gpu: 4}}}
---
{kind: TeamQuota, name: search, resources: {h100: {gpu: 4}}}
