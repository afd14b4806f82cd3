# Any Debian image with Python 3.11 or later, its headers and its venv module will do.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
# For gunicorn's HTTP parser, which is written in C. Debian keeps no old versions to pin.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY whist_api whist_api
# The served environment gets no pip of its own.
RUN python3 -m venv /opt/installer \
    && python3 -m venv --without-pip /opt/whist \
    && /opt/installer/bin/pip --python /opt/whist/bin/python \
        install --no-cache-dir --constraint constraints.txt .

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data whist \
    && install --directory --owner whist --group whist /data
COPY --from=build /opt/whist /opt/whist

# /dev/shm stays writable under a read-only root, and takes gunicorn's heartbeat and the metrics.
# It is too small for SQLite's temporary files.
ENV PATH=/opt/whist/bin:$PATH \
    TMPDIR=/dev/shm \
    SQLITE_TMPDIR=/data

# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
# The default database is whist.db in the working folder.
WORKDIR /data
VOLUME /data
EXPOSE 8000

HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["env", "no_proxy=*", "python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["whist-api"]
CMD ["serve", "--host", "0.0.0.0"]
