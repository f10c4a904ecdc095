# Adds the judge's service to deploy/stack.yml:
#
#   docker stack deploy -c deploy/stack.yml -c deploy/judge/stack.yml trisolver
version: "3.9"

services:
  judge:
    image: ${REGISTRY:-}trisolver-judge:${VERSION:-latest}
    init: true # It collects the children of a compiler that was stopped.
    read_only: true
    cap_drop: [ALL]
    secrets: [token]
    # Swarm's own tmpfs does not let a program be run from it, so this is a volume of that kind.
    volumes: ["judge-tmp:/tmp"]
    environment:
      TRISOLVER_LISTEN: ":50054"
      TRISOLVER_WORKERS: 2
      TRISOLVER_TOKEN_FILE: /run/secrets/token
      TRISOLVER_LOG_FORMAT: json
    healthcheck:
      test: [CMD, /server, --probe]
      start_period: 3m # It tries every language before it listens.
      interval: 2s
      timeout: 3s
      retries: 3
    deploy:
      replicas: 2
      endpoint_mode: dnsrr
      resources:
        limits: {cpus: "2", memory: 6G, pids: 4096}
      update_config: {order: start-first, parallelism: 1, delay: 5s, failure_action: rollback}

  gateway:
    environment:
      TRISOLVER_JUDGE: judge:50054

volumes:
  judge-tmp:
    name: "trisolver-judge-{{.Task.ID}}" # Each replica has its own.
    driver_opts: {type: tmpfs, device: tmpfs, o: "size=1536m,mode=1777"}
