# Any Debian image with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS base
# Unless this is set, numba compiles for every feature of the processor that builds the image.
ENV NUMBA_CPU_FEATURES="" \
    PATH=/opt/whist/bin:$PATH

FROM base AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY docs docs
COPY whist_api whist_api
# The served environment gets no pip of its own. Hard's search is compiled now, not at every start:
# for x86-64-v2, which can count bits and which NumPy needs anyway, or for any Arm processor.
RUN python3 -m venv /opt/installer \
    && python3 -m venv --without-pip /opt/whist \
    && /opt/installer/bin/pip --python /opt/whist/bin/python \
        install --no-cache-dir --constraint constraints.txt . \
    && case "$(uname -m)" in x86_64) echo x86-64-v2 ;; *) echo generic ;; esac >/opt/whist/cpu \
    && NUMBA_CPU_NAME="$(cat /opt/whist/cpu)" NUMBA_CACHE_DIR=/opt/whist/numba \
        /opt/whist/bin/python -P -c "from whist_api import bots; bots.warm_up()"

FROM base
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data whist \
    && install --directory --owner whist --group whist /data
COPY --from=build /opt/whist /opt/whist

# /dev/shm stays writable under a read-only root, and takes numba's cache and temporary files.
# It is too small for SQLite's temporary files.
ENV TMPDIR=/dev/shm \
    NUMBA_CACHE_DIR=/dev/shm/numba \
    SQLITE_TMPDIR=/data
# psycopg brings its own OpenSSL, which would otherwise trust nothing under sslrootcert=system.
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt

# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
# The default database is whist.db in the working folder.
WORKDIR /data
VOLUME /data
EXPOSE 8000

HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["env", "no_proxy=*", "python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
# numba reads its cache only from a folder that it can write to, and for the same processor.
ENTRYPOINT ["sh", "-c", "cp -r /opt/whist/numba /dev/shm \
    && exec env NUMBA_CPU_NAME=\"$(cat /opt/whist/cpu)\" whist-api \"$@\"", "sh"]
CMD ["serve", "--host", "0.0.0.0"]
