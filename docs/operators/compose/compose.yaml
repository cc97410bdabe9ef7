# Two nodes on one PostgreSQL, behind nginx. See ../operating.md.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
#   docker compose up --build

name: warband

x-node: &node
  build: ../../..
  restart: unless-stopped
  environment:
    WARBAND_DATABASE: postgresql://warband@database/warband
    PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    WARBAND_PUBLIC_URL: ${WARBAND_PUBLIC_URL:-}
    WARBAND_NOTIFY: ${WARBAND_NOTIFY:-}
    # Only the proxy can reach a node.
    FORWARDED_ALLOW_IPS: "*"
  volumes:
    - keys:/data
  depends_on:
    database:
      condition: service_healthy

services:
  node1: *node
  node2: *node

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: warband
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it first sets itself up, it answers on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=warband]
      interval: 2s
      retries: 30

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports:
      - "8000:8000"
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    depends_on:
      # nginx looks their addresses up only when it starts.
      node1: {condition: service_started, restart: true}
      node2: {condition: service_started, restart: true}

volumes:
  keys:
  database:
