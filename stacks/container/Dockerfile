# The image of `--sandbox docker`. paygym builds it on first use; PAYGYM_BASE_IMAGE replaces the base.
# A base brings Node.js and npm. It also brings either apt-get or all of the programs below.
ARG BASE_IMAGE=docker.io/library/node:24-bookworm-slim
FROM ${BASE_IMAGE}

RUN set -e; \
    complete=yes; \
    for program in bash curl git prlimit ps python3 rg; do command -v "$program" >/dev/null || complete=no; done; \
    python3 -c 'import ensurepip' 2>/dev/null || complete=no; \
    if [ "$complete" = no ]; then \
      apt-get update; \
      DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        bash ca-certificates curl git procps python3 python3-venv ripgrep util-linux; \
      rm -rf /var/lib/apt/lists/*; \
    fi; \
    node --version; \
    npm --version
