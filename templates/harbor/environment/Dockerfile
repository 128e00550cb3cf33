# The agent's image. Nothing of paygym's own is in it.
FROM {{baseImage}}
COPY system.sh /opt/setup/
RUN sh /opt/setup/system.sh
COPY install-stack.sh /opt/setup/
COPY stack /opt/setup/stack
RUN sh /opt/setup/install-stack.sh
ENV PATH=/node_modules/.bin:/opt/venv/bin:$PATH
COPY practice-env /usr/local/bin/
COPY open-workspace.sh /opt/setup/
COPY workspace /workspace
RUN sh /opt/setup/open-workspace.sh && chmod 755 /usr/local/bin/practice-env
WORKDIR /workspace
