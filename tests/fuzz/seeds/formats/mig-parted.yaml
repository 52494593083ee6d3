version: v1
mig-configs:
  small: [{devices: all, mig-enabled: true, mig-devices: {1g.5gb: 7}}]
  whole: [{devices: [0, 1], mig-enabled: false}]
