# Set the image here and the host in ingress.yaml, and create the Secret: see docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: whist
resources:
  - namespace.yaml
  - ../../base
  - ingress.yaml
  - network-policy.yaml
images:
  - name: whist-api
    newName: images.example.com/whist-api
    newTag: 1.1.0
configMapGenerator:
  - name: whist-api
    behavior: merge
    literals:
      - WHIST_PROXIES=1  # the ingress controller or gateway
      # Raise it if a platform's backend holds its players' waits from one address.
      - WHIST_MAX_WAITERS_PER_ADDRESS=500
patches:
  # The autoscaler owns the count. With one here, every apply would shrink a busy service.
  - target: {kind: Deployment, name: whist-api}
    patch: |-
      - {op: remove, path: /spec/replicas}
