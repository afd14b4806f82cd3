apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: whist-api
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: whist-api
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {}  # this namespace
      ports:
        - port: http
  egress:
    # DNS and PostgreSQL, wherever they are.
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
        - {port: 5432, protocol: TCP}
    # Webhooks, to public addresses only.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock:
            cidr: 2000::/3
      ports:
        - {port: 443, protocol: TCP}
