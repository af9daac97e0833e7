# Build from the top of the checkout: docker build -f docker/Dockerfile -t wildrock .
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
COPY . /source
RUN python3 -m venv /opt/wildrock \
    && /opt/wildrock/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM ${BASE}
COPY --from=build /opt/wildrock /opt/wildrock
RUN useradd --uid 1000 --no-create-home wildrock && install -d -o wildrock /data
# The compiled kernels are kept in the volume, so that only the first start waits for them.
ENV PATH=/opt/wildrock/bin:$PATH WILDROCK_CACHE_DIR=/data/.cache
USER wildrock
WORKDIR /data
VOLUME /data
# Publish the first two under one number. The others are for RakNet on IPv6 and for the LAN list.
EXPOSE 19132/tcp 19132/udp 19133/udp 7551/udp
ENTRYPOINT ["wildrock", "serve", "--data", "/data"]
