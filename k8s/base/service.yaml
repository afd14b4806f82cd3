apiVersion: v1
kind: Service
metadata:
  name: whist-api
spec:
  selector:
    app.kubernetes.io/name: whist-api
  ports:
    - name: http
      port: 80
      targetPort: http
