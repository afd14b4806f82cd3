# Without its database the server exits, and Kubernetes would wait ever longer to start it again.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: whist-api
spec:
  template:
    spec:
      initContainers:
        - name: wait-for-postgres
          image: whist-api:1.1.0
          command: [sh, -c, until whist-api migrate; do sleep 2; done]
          env:
            - name: WHIST_DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: whist-api-database
                  key: url
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
