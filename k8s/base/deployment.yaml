apiVersion: apps/v1
kind: Deployment
metadata:
  name: whist-api
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: whist-api
  template:
    metadata:
      labels:
        app.kubernetes.io/name: whist-api
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      # Links would put variables such as WHIST_API_PORT among the settings.
      enableServiceLinks: false
      # The preStop pause, then the 15 seconds that the server gives to requests under way.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: whist-api
      containers:
        - name: whist-api
          image: whist-api:1.1.0
          ports:
            - name: http
              containerPort: 8000
          envFrom:
            - configMapRef:
                name: whist-api
          env:
            - name: WHIST_DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: whist-api-database
                  key: url
            # On SQLite each replica would have matches of its own. No ConfigMap overrides this.
            - name: WHIST_REQUIRE_POSTGRESQL
              value: "on"
          # The port opens once the database is migrated.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 150
          # Not /readyz: a restart does nothing for a database that is down.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Proxies go on sending requests for a moment after a pod is told to stop.
            preStop:
              sleep: {seconds: 5}
          # One worker a pod. There is no CPU limit, as throttling would delay every table at once.
          resources:
            requests: {cpu: 500m, memory: 384Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
