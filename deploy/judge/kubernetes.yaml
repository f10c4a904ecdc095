# Adds the judge's service to deploy/kubernetes.yaml. A pod cannot limit its own
# processes, so set podPidsLimit on its nodes, to 4096 or more. Then:
#
#   kubectl apply -f deploy/judge/kubernetes.yaml
#   kubectl set env deployment/gateway TRISOLVER_JUDGE=judge:50054
apiVersion: apps/v1
kind: Deployment
metadata: {name: judge}
spec:
  # Callers find pods through DNS, whose answers a cluster caches for 30 s. So an
  # old pod goes only once a new one has been ready for longer than that.
  minReadySeconds: 40
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: judge}
  template:
    metadata:
      labels: {app.kubernetes.io/name: judge, app.kubernetes.io/part-of: trisolver}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 50
      # The pause container then collects the children of a compiler that was stopped.
      shareProcessNamespace: true
      volumes:
        - {name: tmp, emptyDir: {medium: Memory, sizeLimit: 1536Mi}}
      containers:
        - name: judge
          image: trisolver-judge
          imagePullPolicy: IfNotPresent
          env:
            - {name: TRISOLVER_LISTEN, value: ":50054"}
            - {name: TRISOLVER_HEALTH_LISTEN, value: ":8081"}
            - {name: TRISOLVER_METRICS_LISTEN, value: ":9090"}
            - {name: TRISOLVER_WORKERS, value: "2"}
            - {name: TRISOLVER_LOG_FORMAT, value: json}
          ports:
            - {name: grpc, containerPort: 50054}
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 9090}
          # It tries every language before it listens.
          startupProbe: {grpc: {port: 8081}, periodSeconds: 5, failureThreshold: 36}
          readinessProbe: {grpc: {port: 8081}, periodSeconds: 2}
          livenessProbe: {grpc: {port: 8081}, timeoutSeconds: 3}
          lifecycle:
            # A leaving pod keeps serving until no cached DNS answer names it.
            preStop: {sleep: {seconds: 40}}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
          resources:
            requests: {cpu: "2", memory: 6Gi}
            limits: {cpu: "2", memory: 6Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Service
metadata: {name: judge}
spec:
  clusterIP: None # so that callers see every pod, and balance call by call
  selector: {app.kubernetes.io/name: judge}
  ports:
    - {name: grpc, port: 50054}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: judge}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: judge}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
