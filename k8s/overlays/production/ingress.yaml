apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: whist-api
  annotations:
    # A wait is silent for up to 30 seconds, and a stream between its heartbeats.
    nginx.ingress.kubernetes.io/proxy-read-timeout: "120"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
spec:
  ingressClassName: nginx
  tls:
    - hosts: [whist.example.com]
      secretName: whist-api-tls
  rules:
    - host: whist.example.com
      http:
        # What is public is listed, which keeps /metrics and the probes inside the cluster.
        paths:
          - path: /v1
            pathType: Prefix
            backend: &whist-api
              service: {name: whist-api, port: {name: http}}
          - {path: /docs, pathType: Prefix, backend: *whist-api}
          - {path: /play, pathType: Prefix, backend: *whist-api}
          - {path: /, pathType: Exact, backend: *whist-api}
          # Some releases of ingress-nginx refuse a dot in an Exact path.
          - {path: /openapi.json, pathType: ImplementationSpecific, backend: *whist-api}
