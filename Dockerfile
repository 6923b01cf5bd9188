# docker build -t yoyak .                           for the CPU
# docker build -t yoyak --build-arg DEVICE=cuda .   for an NVIDIA GPU

FROM python:3.11-slim-bookworm AS build
ARG DEVICE=cpu
ENV PATH=/opt/yoyak/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN python -m venv /opt/yoyak

# In a layer of its own, since it is most of the image. PyPI's torch is the CUDA build.
COPY constraints.txt ./
RUN case "$DEVICE" in \
      cpu) pip install -c constraints.txt --no-deps --index-url https://download.pytorch.org/whl/cpu torch ;; \
      cuda) pip install -c constraints.txt torch ;; \
      *) echo "DEVICE must be cpu or cuda." >&2; exit 1 ;; \
    esac
COPY . ./
RUN pip install -c constraints.txt . && pip check


FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home yoyak \
    && install -d -o yoyak -g yoyak -m 700 /data /config /cache
COPY --from=build /opt/yoyak /opt/yoyak
ENV PATH=/opt/yoyak/bin:$PATH \
    YOYAK_DATA_DIR=/data \
    XDG_CONFIG_HOME=/config \
    XDG_CACHE_HOME=/cache \
    YOYAK_HTTP_HOST=0.0.0.0 \
    YOYAK_HTTP_PORT=8080 \
    YOYAK_WEBHOOK_HOST=0.0.0.0
USER 10001
WORKDIR /home/yoyak
# The store, its key, and the models. The key is apart, so that a copy of the store cannot be read.
VOLUME ["/data", "/config", "/cache"]
EXPOSE 8080 8081
HEALTHCHECK --interval=15s --timeout=10s --start-period=45s CMD ["python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['YOYAK_HTTP_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["yoyak"]
CMD ["serve"]
