apiVersion: v1
kind: Namespace
metadata:
  name: whist
  labels:
    pod-security.kubernetes.io/enforce: restricted
