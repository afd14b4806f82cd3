apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
  - network-policy.yaml
# Overlays merge their settings into this. Its name carries a hash, so a change restarts the pods.
configMapGenerator:
  - name: whist-api
    literals:
      - WHIST_LOG_LEVEL=info
