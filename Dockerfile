# docker build -t warband .
# docker run -p 8000:8000 -v warband:/data warband

FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv --without-pip /opt/warband \
    && python -m pip --python /opt/warband/bin/python install --no-cache-dir \
        --constraint requirements.lock ".[postgresql]"

FROM python:3.13-slim
# A new volume takes its owner from this folder.
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin warband \
    && install -d -o warband -g warband -m 700 /data
COPY --from=build /opt/warband /opt/warband
ENV PATH=/opt/warband/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    WARBAND_DATA=/data \
    WARBAND_HOST=0.0.0.0 \
    WARBAND_PORT=8000
# A number, so that an orchestrator can tell that it is not root.
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, because urllib would send this through a configured proxy.
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os, sys; c = h.HTTPConnection('127.0.0.1', int(os.environ['WARBAND_PORT']), timeout=4); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["warband"]
CMD ["serve"]
