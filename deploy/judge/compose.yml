# Adds the judge's service to docker-compose.yml. From the top folder:
#
#   docker compose -f docker-compose.yml -f deploy/judge/compose.yml up --build

services:
  judge:
    build:
      context: .
      dockerfile: deploy/judge/Dockerfile
      args: [BUILDER, JUDGE_BASE]
    restart: unless-stopped
    init: true # It collects the children of a compiler that was stopped.
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # These suit two workers. Each more needs 2 GiB, 1,000 processes and 400 MiB of /tmp.
    mem_limit: 6g
    pids_limit: 4096
    tmpfs: ["/tmp:size=1536m,mode=1777,exec"]
    healthcheck:
      test: [CMD, /server, --probe]
      start_period: 3m # It tries every language before it listens.
      interval: 2s
      timeout: 3s
      retries: 3
    environment:
      TRISOLVER_LISTEN: ":50054"
      TRISOLVER_WORKERS: 2
      TRISOLVER_LOG_LEVEL:
      TRISOLVER_TOKEN:
      # To offer a collection, such as a clone of testcase.ac beside this project, uncomment these three lines.
      # TRISOLVER_PROBLEMS: /problems/testcase
    # volumes:
    #   - ../testcase-ac:/problems:ro
    ports: ["127.0.0.1:${JUDGE_PORT-50054}:50054"]

  gateway:
    environment:
      TRISOLVER_JUDGE: judge:50054
