# The image that runs every service. `--target load` builds one that also has the load tests.
# Any base with Python 3.11 to 3.14, its venv module and CA certificates.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
ENV PATH=/opt/sabia/venv/bin:$PATH \
    PIP_NO_CACHE_DIR=1 \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt \
    HF_HUB_DISABLE_XET=1 \
    SABIA_CACHE=/opt/sabia/models \
    INSTALL="/installer/bin/pip --python /opt/sabia/venv/bin/python install --no-compile --no-index --find-links /wheels"
WORKDIR /source

# Dependencies come first, so that a change to the code keeps their layer. Small bases have no time zones.
# Only the download uses the index, and it checks the lock's hashes. The image gets only the packages that it needs.
COPY pyproject.toml requirements.lock ./
RUN python3 -m venv /installer \
 && python3 -m venv --without-pip /opt/sabia/venv \
 && python -c "import tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project']; \
print(*project['dependencies'], *project['optional-dependencies']['agents'], sep='\n')" > needed.txt \
 && /installer/bin/pip wheel --require-hashes --no-deps --requirement requirements.lock --wheel-dir /wheels \
 && $INSTALL --requirement needed.txt tzdata

COPY . .
RUN /installer/bin/pip wheel --no-index --find-links /wheels --no-deps --wheel-dir /wheels . \
 && $INSTALL --no-deps sabia-chat \
 && sabia setup --no-servers \
 && chmod -R a+rX /opt/sabia/models \
 && ln -s /opt/sabia/venv/lib/python3*/site-packages/sabia_apps /opt/sabia/apps

FROM build AS slim
COPY deploy/slim_image.py /source/
# Without debug ranges, bytecode is a tenth smaller, and a traceback still has its files and lines.
# NumPy and SciPy carry some of the same libraries, which a hard link stores once.
RUN if command -v apt-get; then apt-get update -q && apt-get install -qy --no-install-recommends binutils; fi \
 && python -P -X no_debug_ranges slim_image.py \
 && if command -v hardlink; then hardlink --ignore-time --minimum-size 100K /opt/sabia; fi

FROM build AS load-tools
RUN $INSTALL --prefix /load 'sabia-chat[load]'

FROM ${BASE} AS runtime
COPY --from=slim /opt/sabia /opt/sabia
# Replicas are the unit of parallelism, so each process keeps to one compute thread.
ENV PATH=/opt/sabia/venv/bin:$PATH \
    HOME=/tmp \
    PYTHONDONTWRITEBYTECODE=1 \
    PYTHONUNBUFFERED=1 \
    OMP_NUM_THREADS=1 \
    OPENBLAS_NUM_THREADS=1 \
    HF_HUB_OFFLINE=1 \
    SABIA_CACHE=/opt/sabia/models \
    SABIA_HOST=0.0.0.0 \
    SABIA_METRICS_PORT=9100
WORKDIR /opt/sabia
USER 10001:10001
EXPOSE 8000 9100
ENTRYPOINT ["sabia"]
CMD ["--help"]

FROM runtime AS load
COPY --from=load-tools /load /opt/sabia/venv
COPY loadtests /opt/sabia/loadtests

# The last stage is what a plain `docker build` gives.
FROM runtime
