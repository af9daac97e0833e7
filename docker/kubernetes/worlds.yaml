# Each replica is a world of its own, on a volume of its own. They share nothing.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: wildrock
spec:
  replicas: 2
  serviceName: wildrock
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: wildrock
  template:
    metadata:
      labels:
        app.kubernetes.io/name: wildrock
    spec:
      # Or a Service called "server" would set SERVER_PORT.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: server
          image: wildrock
          stdin: true
          tty: true
          envFrom:
            - configMapRef:
                name: wildrock
          env:
            - name: ADMIN_TOKEN
              valueFrom:
                secretKeyRef:
                  name: wildrock
                  key: admin-token
          ports:
            - { name: game-tcp, containerPort: 19132, protocol: TCP }
            - { name: game-udp, containerPort: 19132, protocol: UDP }
            - { name: admin, containerPort: 19134, protocol: TCP }
          # An import, or the installing of plugins' requirements, can take minutes.
          startupProbe:
            exec: { command: [wildrock, health] }
            periodSeconds: 3
            timeoutSeconds: 10
            failureThreshold: 200
          readinessProbe:
            tcpSocket: { port: admin }
          # A restart loses what has not been saved, so a stall gets a minute to pass.
          livenessProbe:
            exec: { command: [wildrock, health] }
            periodSeconds: 15
            timeoutSeconds: 10
            failureThreshold: 4
          # No CPU limit: throttling would show as lag.
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
