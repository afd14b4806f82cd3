apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: whist-api
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: whist-api
  minReplicas: 2
  # At 11 connections a pod, this and a rollout fit PostgreSQL's default max_connections of 100.
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 100  # of the request, so half of the one core that a worker can use
