# One server and its PostgreSQL. The two secrets come from the environment, or from .env beside this file.
name: allot

services:
  server:
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    command: [serve]
    environment:
      ALLOT_ADMIN_TOKEN: ${ALLOT_ADMIN_TOKEN:?set it to a long random text}
      ALLOT_DATABASE_URL: postgresql://allot@postgres/allot
      # Apart from the URL, where it would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it to a long random text}
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/readyz"]
      interval: 5s
    restart: unless-stopped
    stop_grace_period: 20s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: allot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long random text}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP: while the image makes the database, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, allot]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  database:
