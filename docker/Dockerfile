# Build from the top of the checkout: docker build -f docker/Dockerfile -t wildrock .
# BASE needs Python 3.11 or later, with venv.
ARG BASE=docker.io/library/python:3.11-slim

FROM ${BASE} AS base
# Kernels are compiled for, and then found under, the plainest CPU of the architecture.
ENV PATH=/opt/wildrock/bin:$PATH NUMBA_CPU_NAME=generic NUMBA_CPU_FEATURES=

FROM base AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_CONSTRAINT=/opt/wildrock/constraints.txt
COPY . /source
RUN python3 -m venv /opt/wildrock \
    && cp /source/constraints.txt /opt/wildrock/ \
    && pip install --quiet /source
RUN WILDROCK_CACHE_DIR=/opt/wildrock/kernels \
    python -c 'from wildrock.server.process.warm_up import warm_up; warm_up()' \
    && chmod -R a+rX /opt/wildrock/kernels
# What plugins need, as pip names it: --build-arg REQUIREMENTS="redis my-plugin==1.2"
ARG REQUIREMENTS=
RUN if [ -n "$REQUIREMENTS" ]; then pip install $REQUIREMENTS; fi
# The name by which owners' scripts run a console command in a Bedrock container.
RUN printf '#!/bin/sh\nexec wildrock send -- "$*"\n' > /opt/wildrock/bin/send-command \
    && chmod 755 /opt/wildrock/bin/send-command

FROM base
LABEL org.opencontainers.image.title=Wildrock org.opencontainers.image.licenses=MIT
COPY --from=build /opt/wildrock /opt/wildrock
RUN install -d -o 1000 -g 1000 /data
ENV WILDROCK_DATA=/data
WORKDIR /data
VOLUME /data
# Publish the first two under one number. The others are for RakNet on IPv6 and for the LAN list.
EXPOSE 19132/tcp 19132/udp 19133/udp 7551/udp
HEALTHCHECK --interval=15s --timeout=10s --start-period=1m CMD ["wildrock", "health"]
# It starts as root only to hand /data to the server's user, whom it then becomes.
ENTRYPOINT ["python", "-P", "-m", "wildrock.server.container"]
CMD ["serve"]
