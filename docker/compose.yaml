# From the top of the checkout: docker compose -f docker/compose.yaml up --detach
name: wildrock

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: wildrock
    restart: unless-stopped
    stop_grace_period: 1m # For a backup that is under way.
    # For the console: docker compose -f docker/compose.yaml attach server
    stdin_open: true
    tty: true
    ports:
      - 19132:19132/tcp
      - 19132:19132/udp
    volumes:
      - data:/data
    # Any key of server.properties can stand here, as SERVER_NAME does for server-name.
    environment:
      OPS: ${OPS:-}
      ALLOW_LIST_USERS: ${ALLOW_LIST_USERS:-}
      TZ: ${TZ:-UTC}

volumes:
  data:
    name: wildrock
