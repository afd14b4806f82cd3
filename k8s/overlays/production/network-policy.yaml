# Adds to the base's policy. Name the namespaces of your ingress controller and your Prometheus.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: whist-api-callers
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: whist-api
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values: [ingress-nginx, monitoring]
      ports:
        - port: http
