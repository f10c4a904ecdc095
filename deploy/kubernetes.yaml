apiVersion: apps/v1
kind: Deployment
metadata: {name: bomberman}
spec:
  # Callers find pods through DNS, whose answers a cluster caches for 30 s. So an
  # old pod goes only once a new one has been ready for longer than that.
  minReadySeconds: 40
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: bomberman}
  template:
    metadata:
      labels: {app.kubernetes.io/name: bomberman, app.kubernetes.io/part-of: trisolver}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 50
      containers:
        - name: bomberman
          image: trisolver-bomberman
          imagePullPolicy: IfNotPresent
          env:
            - {name: TRISOLVER_LISTEN, value: ":50051"}
            - {name: TRISOLVER_HEALTH_LISTEN, value: ":8081"}
            - {name: TRISOLVER_METRICS_LISTEN, value: ":9090"}
            - {name: TRISOLVER_LOG_FORMAT, value: json}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 9090}
          readinessProbe: {grpc: {port: 8081}, periodSeconds: 2}
          livenessProbe: {grpc: {port: 8081}, timeoutSeconds: 3}
          lifecycle:
            # A leaving pod keeps serving until no cached DNS answer names it.
            preStop: {sleep: {seconds: 40}}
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
metadata: {name: bomberman}
spec:
  clusterIP: None # so that callers see every pod, and balance call by call
  selector: {app.kubernetes.io/name: bomberman}
  ports:
    - {name: grpc, port: 50051}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: bomberman}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: bomberman}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: chessboard}
spec:
  # Callers find pods through DNS, whose answers a cluster caches for 30 s. So an
  # old pod goes only once a new one has been ready for longer than that.
  minReadySeconds: 40
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: chessboard}
  template:
    metadata:
      labels: {app.kubernetes.io/name: chessboard, app.kubernetes.io/part-of: trisolver}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 50
      containers:
        - name: chessboard
          image: trisolver-chessboard
          imagePullPolicy: IfNotPresent
          env:
            - {name: TRISOLVER_LISTEN, value: ":50052"}
            - {name: TRISOLVER_HEALTH_LISTEN, value: ":8081"}
            - {name: TRISOLVER_METRICS_LISTEN, value: ":9090"}
            - {name: TRISOLVER_LOG_FORMAT, value: json}
          ports:
            - {name: grpc, containerPort: 50052}
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 9090}
          readinessProbe: {grpc: {port: 8081}, periodSeconds: 2}
          livenessProbe: {grpc: {port: 8081}, timeoutSeconds: 3}
          lifecycle:
            # A leaving pod keeps serving until no cached DNS answer names it.
            preStop: {sleep: {seconds: 40}}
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
metadata: {name: chessboard}
spec:
  clusterIP: None # so that callers see every pod, and balance call by call
  selector: {app.kubernetes.io/name: chessboard}
  ports:
    - {name: grpc, port: 50052}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: chessboard}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: chessboard}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: dungeon}
spec:
  # Callers find pods through DNS, whose answers a cluster caches for 30 s. So an
  # old pod goes only once a new one has been ready for longer than that.
  minReadySeconds: 40
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: dungeon}
  template:
    metadata:
      labels: {app.kubernetes.io/name: dungeon, app.kubernetes.io/part-of: trisolver}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 50
      containers:
        - name: dungeon
          image: trisolver-dungeon
          imagePullPolicy: IfNotPresent
          env:
            - {name: TRISOLVER_LISTEN, value: ":50053"}
            - {name: TRISOLVER_HEALTH_LISTEN, value: ":8081"}
            - {name: TRISOLVER_METRICS_LISTEN, value: ":9090"}
            - {name: TRISOLVER_LOG_FORMAT, value: json}
          ports:
            - {name: grpc, containerPort: 50053}
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 9090}
          readinessProbe: {grpc: {port: 8081}, periodSeconds: 2}
          livenessProbe: {grpc: {port: 8081}, timeoutSeconds: 3}
          lifecycle:
            # A leaving pod keeps serving until no cached DNS answer names it.
            preStop: {sleep: {seconds: 40}}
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
metadata: {name: dungeon}
spec:
  clusterIP: None # so that callers see every pod, and balance call by call
  selector: {app.kubernetes.io/name: dungeon}
  ports:
    - {name: grpc, port: 50053}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: dungeon}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: dungeon}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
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
