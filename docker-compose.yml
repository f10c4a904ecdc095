# docker compose up --build
#
# Ports are published on 127.0.0.1 only. GATEWAY_PORT, BOMBERMAN_PORT,
# CHESSBOARD_PORT and DUNGEON_PORT move them; an empty one lets Docker choose,
# which replicas need:
#
#   BOMBERMAN_PORT= docker compose up --build --scale bomberman=3

x-server: &server
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  healthcheck:
    test: [CMD, /server, --probe]
    interval: 2s
    timeout: 3s
    retries: 3

# Passed on from your shell, if set there.
x-environment: &environment
  TRISOLVER_LOG_LEVEL:
  TRISOLVER_TOKEN:
  TRISOLVER_CORS_ORIGINS:

services:
  bomberman:
    <<: *server
    build:
      context: .
      args: [COMMAND=bomberman-service, BUILDER]
    environment:
      <<: *environment
      TRISOLVER_LISTEN: ":50051"
    ports: ["127.0.0.1:${BOMBERMAN_PORT-50051}:50051"]

  chessboard:
    <<: *server
    build:
      context: .
      args: [COMMAND=chessboard-service, BUILDER]
    environment:
      <<: *environment
      TRISOLVER_LISTEN: ":50052"
    ports: ["127.0.0.1:${CHESSBOARD_PORT-50052}:50052"]

  dungeon:
    <<: *server
    build:
      context: .
      args: [COMMAND=dungeon-service, BUILDER]
    environment:
      <<: *environment
      TRISOLVER_LISTEN: ":50053"
    ports: ["127.0.0.1:${DUNGEON_PORT-50053}:50053"]

  gateway:
    <<: *server
    build:
      context: .
      args: [COMMAND=gateway, BUILDER]
    environment:
      <<: *environment
      TRISOLVER_LISTEN: ":8080"
      TRISOLVER_BOMBERMAN: bomberman:50051
      TRISOLVER_CHESSBOARD: chessboard:50052
      TRISOLVER_DUNGEON: dungeon:50053
    ports: ["127.0.0.1:${GATEWAY_PORT-8080}:8080"]
