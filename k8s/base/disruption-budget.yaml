apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: whist-api
spec:
  maxUnavailable: 1
  # No pod is ready while the database is down, and that must not block the draining of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: whist-api
