# For the Prometheus Operator, which ignores the pods' prometheus.io annotations.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: whist-api
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: whist-api
  podMetricsEndpoints:
    - port: http
      path: /metrics
      interval: 30s
