# For the Prometheus Operator. Add it to kustomization.yaml if the cluster has one.
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: wildrock
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: wildrock
  endpoints:
    - port: admin
      path: /metrics
      authorization:
        credentials:
          name: wildrock
          key: admin-token
