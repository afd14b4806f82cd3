# For trying the service: it brings one PostgreSQL pod, with no backups and a password that is public.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: whist-trial
resources:
  - namespace.yaml
  - ../../base
  - postgres.yaml
patches:
  - path: wait-for-postgres.yaml
secretGenerator:
  - name: whist-api-database
    literals:
      - password=trial
      - url=postgresql://whist:trial@postgres:5432/whist
