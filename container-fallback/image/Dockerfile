# The default image for jobs and workspaces:  docker build -t cloche/default container-fallback/image
# The base is any Debian with Node 18 or later.
ARG BASE=docker.io/library/node:24-trixie-slim
FROM $BASE

RUN apt-get update \
 && apt-get install --yes --no-install-recommends \
      ca-certificates curl git jq procps \
      python-is-python3 python3 python3-matplotlib python3-pandas python3-pip python3-venv \
 && rm -rf /var/lib/apt/lists/*

# The root is read-only, so packages that a job installs go to its home, which is /tmp.
ENV MPLBACKEND=Agg \
    NODE_PATH=/usr/local/lib/node_modules \
    PIP_BREAK_SYSTEM_PACKAGES=1 \
    PIP_DISABLE_PIP_VERSION_CHECK=1
