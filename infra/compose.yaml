# Every service in a container of its own, sharing no disk. For trying Feedwright on one machine:
# the servers are single nodes without TLS, and only the API is published, on loopback.
#
#   echo "FEEDWRIGHT_COMPOSE_PASSWORD=$(openssl rand -hex 24)" > infra/.env
#   docker compose --file infra/compose.yaml up --build --wait
#   docker compose --file infra/compose.yaml logs api    # shows the first sign-in link
name: feedwright

x-password: &password ${FEEDWRIGHT_COMPOSE_PASSWORD:?put one in infra/.env, as the top of compose.yaml shows}

x-healthcheck: &healthcheck
  interval: 3s
  timeout: 10s
  retries: 40

x-service: &service
  build: { context: .., dockerfile: infra/Dockerfile }
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    FEEDWRIGHT_DATABASE_URL: postgres://feedwright:${FEEDWRIGHT_COMPOSE_PASSWORD-}@postgres/feedwright
    FEEDWRIGHT_KAFKA_BROKERS: kafka:9092
    FEEDWRIGHT_S3_ENDPOINT: http://s3:8333
    FEEDWRIGHT_S3_BUCKET: feedwright
    FEEDWRIGHT_S3_ACCESS_KEY_ID: feedwright
    FEEDWRIGHT_S3_SECRET_ACCESS_KEY: *password
    FEEDWRIGHT_EVENTSTORE_URL: esdb://eventstore:2113?tls=false
  depends_on:
    postgres: { condition: service_healthy }
    kafka: { condition: service_healthy }
    eventstore: { condition: service_healthy }
    s3: { condition: service_healthy }

services:
  api:
    <<: *service
    command: serve --only api --host 0.0.0.0 --port 8080
    ports: ['127.0.0.1:8080:8080']
  parser:
    <<: *service
    command: serve --only parser --host 0.0.0.0 --port 8080
  validator:
    <<: *service
    command: serve --only validator --host 0.0.0.0 --port 8080
  differ:
    <<: *service
    command: serve --only differ --host 0.0.0.0 --port 8080
  applier:
    <<: *service
    command: serve --only applier --host 0.0.0.0 --port 8080
  reconciler:
    <<: *service
    command: serve --only reconciler --host 0.0.0.0 --port 8080
  relay:
    <<: *service
    command: serve --only relay --host 0.0.0.0 --port 8080
  fetcher:
    <<: *service
    command: serve --only fetcher --host 0.0.0.0 --port 8080

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c max_connections=300 -c shared_buffers=256MB -c work_mem=64MB -c max_wal_size=4GB
    shm_size: 1gb
    environment:
      POSTGRES_USER: feedwright
      POSTGRES_PASSWORD: *password
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      <<: *healthcheck
      test: pg_isready --host 127.0.0.1 --username feedwright

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ['kafka:/var/lib/kafka/data']
    healthcheck:
      <<: *healthcheck
      interval: 10s
      test: /opt/kafka/bin/kafka-topics.sh --bootstrap-server kafka:9092 --list

  eventstore:
    image: eventstore/eventstore:24.10
    restart: unless-stopped
    environment:
      EVENTSTORE_INSECURE: 'true'
      EVENTSTORE_TELEMETRY_OPTOUT: 'true'
    volumes: ['eventstore:/var/lib/eventstore']
    healthcheck:
      <<: *healthcheck
      test: curl --fail --silent http://127.0.0.1:2113/health/live

  s3:
    image: chrislusf/seaweedfs:4.09
    restart: unless-stopped
    command: server -s3 -ip=s3 -ip.bind=0.0.0.0 -master.peers=none -master.telemetry=false
    environment:
      AWS_ACCESS_KEY_ID: feedwright
      AWS_SECRET_ACCESS_KEY: *password
    volumes: ['s3:/data']
    healthcheck:
      <<: *healthcheck
      # A bucket is a folder of the filer's, so this also makes it.
      test: >-
        wget --quiet --spider http://127.0.0.1:8888/buckets/feedwright/ ||
        (echo 's3.bucket.create -name feedwright' | weed shell -master=s3:9333; exit 1)

volumes:
  postgres:
  kafka:
  eventstore:
  s3:
