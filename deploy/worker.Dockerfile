# A worker: this clone of paygym, with the programs that it needs to run and grade every task.
FROM docker.io/library/node:24-bookworm-slim

RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      bubblewrap ca-certificates chromium curl fonts-noto-cjk git procps python3 python3-venv ripgrep util-linux \
 && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/paygym
COPY . .
RUN npm ci --ignore-scripts && npm run build

USER node
WORKDIR /home/node
RUN mkdir .cache
ENTRYPOINT ["node", "/opt/paygym/dist/src/cli/main.js"]
