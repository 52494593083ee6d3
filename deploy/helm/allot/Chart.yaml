apiVersion: v2
name: allot
description: A control plane for shared GPU fleets
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
