# trisolver on Docker Swarm. docs/deployment.md has the commands that deploy it.
# REGISTRY, with a slash at its end, and VERSION say which images to run.
version: "3.9"

x-environment: &environment
  TRISOLVER_TOKEN_FILE: /run/secrets/token
  TRISOLVER_LOG_FORMAT: json

x-deploy: &deploy
  # Callers get every replica's address, and balance call by call. A virtual IP would tie each to one.
  endpoint_mode: dnsrr
  resources:
    limits: {cpus: "2", memory: 1536M}

x-server: &server
  read_only: true
  cap_drop: [ALL]
  secrets: [token]
  healthcheck:
    test: [CMD, /server, --probe]
    interval: 2s
    timeout: 3s
    retries: 3
  deploy:
    <<: *deploy
    replicas: 3
    # Callers look a name up every 2 s, so the delay lets them find a new replica before the next one goes.
    update_config: {order: start-first, parallelism: 1, delay: 5s, failure_action: rollback}

services:
  bomberman:
    <<: *server
    image: ${REGISTRY:-}trisolver-bomberman:${VERSION:-latest}
    environment: {<<: *environment, TRISOLVER_LISTEN: ":50051"}

  chessboard:
    <<: *server
    image: ${REGISTRY:-}trisolver-chessboard:${VERSION:-latest}
    environment: {<<: *environment, TRISOLVER_LISTEN: ":50052"}

  dungeon:
    <<: *server
    image: ${REGISTRY:-}trisolver-dungeon:${VERSION:-latest}
    environment: {<<: *environment, TRISOLVER_LISTEN: ":50053"}

  gateway:
    <<: *server
    image: ${REGISTRY:-}trisolver-gateway:${VERSION:-latest}
    environment:
      <<: *environment
      TRISOLVER_LISTEN: ":8080"
      TRISOLVER_BOMBERMAN: bomberman:50051
      TRISOLVER_CHESSBOARD: chessboard:50052
      TRISOLVER_DUNGEON: dungeon:50053
    # Each node has a gateway on its own port 8080, so the old one must stop before the new one starts.
    ports: [{target: 8080, published: 8080, mode: host}]
    deploy:
      <<: *deploy
      mode: global
      update_config: {order: stop-first, parallelism: 1, delay: 5s, failure_action: rollback}

secrets:
  token: {external: true, name: trisolver_token}
