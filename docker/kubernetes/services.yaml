# The pods' names inside the cluster, and the way to their metrics.
apiVersion: v1
kind: Service
metadata:
  name: wildrock
  labels:
    app.kubernetes.io/name: wildrock
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: wildrock
  ports:
    - { name: admin, port: 19134, targetPort: admin }
# Players need an address for each world, where TCP and UDP reach the same pod.
---
apiVersion: v1
kind: Service
metadata:
  name: wildrock-0
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector:
    statefulset.kubernetes.io/pod-name: wildrock-0
  ports:
    - { name: tcp, port: 19132, targetPort: game-tcp, protocol: TCP }
    - { name: udp, port: 19132, targetPort: game-udp, protocol: UDP }
---
apiVersion: v1
kind: Service
metadata:
  name: wildrock-1
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector:
    statefulset.kubernetes.io/pod-name: wildrock-1
  ports:
    - { name: tcp, port: 19132, targetPort: game-tcp, protocol: TCP }
    - { name: udp, port: 19132, targetPort: game-udp, protocol: UDP }
