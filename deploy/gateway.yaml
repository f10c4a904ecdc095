apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gateway, app.kubernetes.io/part-of: trisolver}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 15
      containers:
        - name: gateway
          image: trisolver-gateway
          imagePullPolicy: IfNotPresent
          env:
            - {name: TRISOLVER_LISTEN, value: ":8080"}
            - {name: TRISOLVER_HEALTH_LISTEN, value: ":8081"}
            - {name: TRISOLVER_METRICS_LISTEN, value: ":9090"}
            - {name: TRISOLVER_LOG_FORMAT, value: json}
            - {name: TRISOLVER_BOMBERMAN, value: "bomberman:50051"}
            - {name: TRISOLVER_CHESSBOARD, value: "chessboard:50052"}
            - {name: TRISOLVER_DUNGEON, value: "dungeon:50053"}
          ports:
            - {name: http, containerPort: 8080}
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 9090}
          # Not /readyz, or one service that is down would take the other two with it.
          readinessProbe: {httpGet: {path: /healthz, port: 8081}, periodSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: 8081}, timeoutSeconds: 3}
          lifecycle:
            preStop: {sleep: {seconds: 5}} # while callers learn that the pod is leaving
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {cpu: "2", memory: 1536Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {app.kubernetes.io/name: gateway}
  ports:
    - {name: http, port: 8080}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: gateway}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gateway}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
