apiVersion: v1
kind: Namespace
metadata:
  name: whist-trial
  labels:
    pod-security.kubernetes.io/enforce: restricted
