- {kind: AcceleratorType, name: t, memory: 40Gi, minDriverVersion: "450.1", maxMpsClients: 8,
   migProfiles: {1g.5gb: 7}, productNames: [T]}
- {kind: AcceleratorSpec, name: s, type: t, count: 4, driverVersion: LATEST, installGpuDrivers: true}
- {kind: SharingConfig, name: m, gpuSharingStrategy: MPS, maxSharedClientsPerGpu: 2, gpuPartitionSize: 1g.5gb}
- {kind: NodePool, name: n, acceleratorSpec: s, sharingConfig: m, nodeResources: {cpu: 8, memory: 64Gi},
   coveredResources: [gpu, cpu], placement: true, nodeLabels: {a: b}, pricePerGpuHour: 1.5}
- {kind: Node, name: n1, nodePool: n, schedulable: false}
