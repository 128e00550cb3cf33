# A queue and its workers on one machine. docs/scaling.md explains the settings.
#   PAYGYM_QUEUE_PASSWORD=… docker compose -f deploy/compose.yaml up --build --scale worker=4
name: paygym

services:
  queue:
    image: docker.io/valkey/valkey:9
    restart: unless-stopped
    # The password goes in through standard input, which keeps it out of the list of processes.
    command:
      - sh
      - -c
      - |
        exec docker-entrypoint.sh valkey-server - <<END
        requirepass "$$PAYGYM_QUEUE_PASSWORD"
        appendonly yes
        maxmemory-policy noeviction
        END
    environment:
      PAYGYM_QUEUE_PASSWORD: ${PAYGYM_QUEUE_PASSWORD:?set it to a long string of letters and digits}
    ports:
      # There is no TLS here, so widen this only to a private network.
      - ${PAYGYM_QUEUE_BIND:-127.0.0.1}:6379:6379
    volumes:
      - queue:/data

  worker:
    build:
      context: ..
      dockerfile: deploy/worker.Dockerfile
    command:
      - worker
      - --queue=redis://queue:6379
      - --sandbox=bubblewrap
      - --concurrency=${PAYGYM_WORKER_CONCURRENCY:-4}
    init: true
    restart: unless-stopped
    depends_on:
      - queue
    # A drain lasts as long as an attempt: an hour by default, and then its grading.
    stop_grace_period: 75m
    # Bubblewrap makes namespaces and mounts /proc, which a container's defaults forbid. With these three the
    # container is a weak boundary: it is bubblewrap that isolates the agents.
    security_opt:
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
    shm_size: 1gb
    # Those without a value are passed on from your shell, if they are set.
    environment:
      PAYGYM_QUEUE_PASSWORD: ${PAYGYM_QUEUE_PASSWORD}
      ANTHROPIC_API_KEY:
      OPENAI_API_KEY:
      GEMINI_API_KEY:
      OPENROUTER_API_KEY:
      COMPATIBLE_API_KEY:
    volumes:
      - cache:/home/node/.cache

volumes:
  queue:
  cache:
