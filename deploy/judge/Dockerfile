# The judge's service, with the compilers. It is apart from the main Dockerfile because
# Docker's older builder would build it along with every other image. From the top folder:
#   docker build -f deploy/judge/Dockerfile -t trisolver-judge .
ARG BUILDER=golang:1.26
ARG JUDGE_BASE=debian:bookworm-slim
FROM ${BUILDER} AS build
ENV CGO_ENABLED=0
WORKDIR /src
COPY go.mod go.sum ./
RUN ["go", "mod", "download"]
COPY . .
# This stage is the same as the main Dockerfile's, so that Docker compiles once for all the images.
RUN ["go", "build", "-trimpath", "-ldflags=-s -w", "-o", "/out/", "./cmd/..."]

FROM ${JUDGE_BASE}
# rustc-web is the Rust that Debian keeps new for its browsers. It installs the command rustc.
ARG PACKAGES="ca-certificates g++ python3 pypy3 default-jdk-headless kotlin nodejs rustc-web"
RUN for package in ${PACKAGES}; do dpkg -s "$package" >/dev/null 2>&1 || missing=yes; done \
    && if [ -n "$missing" ]; then apt-get update && apt-get install -y --no-install-recommends ${PACKAGES}; fi \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /usr/local/go /usr/local/go
COPY --from=build /out/judge-service /server
COPY --from=build /out/judge-sandbox /judge-sandbox
# Only /tmp can be written, so the build caches go there too.
ENV PATH=/usr/local/go/bin:/usr/bin:/bin XDG_CACHE_HOME=/tmp/cache
USER 65532:65532
ENTRYPOINT ["/server"]
