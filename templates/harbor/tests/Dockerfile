# The grader's image, which also runs the practice services. It holds the answers, so no agent may work in it.
FROM {{baseImage}}
COPY system.sh /opt/setup/
RUN sh /opt/setup/system.sh
# Up to here and in the next two steps all tasks are alike, so they share these layers.
COPY install-paygym.sh paygym.tgz /tests/
RUN sh /tests/install-paygym.sh
COPY . /tests/
RUN sh /tests/install-task.sh
WORKDIR /
