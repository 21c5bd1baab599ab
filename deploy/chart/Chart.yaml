apiVersion: v2
name: cloche
description: A sandbox for untrusted code, with isolates in the server and containers as pods.
type: application
version: 0.1.0
appVersion: 0.1.0-SNAPSHOT
kubeVersion: ">=1.30.0-0"
