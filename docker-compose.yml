# docker compose up --build --scale api=3 --scale worker=4
name: palace

x-palace: &palace
  build: .
  restart: unless-stopped
  init: true
  environment:
    PALACE_REDIS_URL: redis://redis:6379/0
    PALACE_TRUSTED_PROXIES: "1"
  ulimits:
    nofile: 20000
  depends_on:
    redis:
      condition: service_healthy

services:
  redis:
    image: redis:8.2-alpine
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory
      - ${PALACE_REDIS_MEMORY_MB:-1024}mb
    restart: unless-stopped
    volumes:
      - games:/data
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60

  api:
    <<: *palace
    command: [palace, api, --host, 0.0.0.0, --workers, "2"]
    deploy:
      replicas: 2
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz", timeout=3)
      interval: 5s
      start_period: 20s

  worker:
    <<: *palace
    command: [palace, worker]
    deploy:
      replicas: 2

  front:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports:
      - "${PALACE_PORT:-8000}:8080"
    ulimits:
      nofile: 65000
    configs:
      - source: nginx
        target: /etc/nginx/nginx.conf
    depends_on:
      api:
        condition: service_healthy
    # Healthy only when games can be played, so this is the workers' health check too.
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 5s
      start_period: 60s

volumes:
  games:

configs:
  nginx:
    content: |
      worker_processes auto;
      events { worker_connections 60000; }
      http {
        access_log off;
        resolver 127.0.0.11 valid=2s;
        map "$$request_method $$http_access_control_request_method" $$is_preflight {
          "~^OPTIONS ." 1;
        }
        upstream api {
          zone api 256k;
          server api:8000 resolve max_fails=0;
          keepalive 64;
          keepalive_timeout 15s;
        }
        server {
          listen 8080;
          client_max_body_size 16k;
          client_header_timeout 20s;
          client_body_timeout 10s;
          large_client_header_buffers 4 8k;
          error_page 400 /.not-http;
          error_page 413 /.too-large;
          error_page 414 494 =413 /.too-long;
          error_page 502 504 =503 /.unavailable;
          default_type application/problem+json;

          location / {
            # Answered here, so that a browser can read the 503 while no API server is up.
            if ($$is_preflight) {
              add_header Access-Control-Allow-Origin *;
              add_header Access-Control-Allow-Methods "GET, POST, PUT, PATCH, DELETE";
              add_header Access-Control-Allow-Headers $$http_access_control_request_headers;
              add_header Access-Control-Max-Age 86400;
              return 204;
            }
            proxy_pass http://api;
            proxy_http_version 1.1;
            proxy_set_header Connection "";
            proxy_set_header Host $$host;
            proxy_set_header X-Forwarded-For $$proxy_add_x_forwarded_for;
            proxy_connect_timeout 1s;
            proxy_read_timeout 70s;
          }
          location ~ ^/metrics/?$$ {
            add_header Access-Control-Allow-Origin * always;
            return 404 '{"status":404,"title":"Not Found","code":"not_found","reason":"no_such_route","params":{},"detail":"Metrics are read from each API server."}';
          }
          location = /.too-large {
            internal;
            add_header Access-Control-Allow-Origin * always;
            return 413 '{"status":413,"title":"Request Entity Too Large","code":"too_large","reason":"body_too_large","params":{"limit":16384},"detail":"A request body can be at most 16384 bytes."}';
          }
          location = /.too-long {
            internal;
            add_header Access-Control-Allow-Origin * always;
            return 413 '{"status":413,"title":"Request Entity Too Large","code":"too_large","reason":"headers_too_large","params":{},"detail":"The address or the headers are too long."}';
          }
          location = /.not-http {
            internal;
            add_header Access-Control-Allow-Origin * always;
            return 400 '{"status":400,"title":"Bad Request","code":"bad_request","reason":"not_http","params":{"cause":"proxy"},"detail":"This is not valid HTTP (proxy)."}';
          }
          location = /.unavailable {
            internal;
            add_header Access-Control-Allow-Origin * always;
            add_header Access-Control-Expose-Headers Retry-After always;
            add_header Retry-After 1 always;
            return 503 '{"status":503,"title":"Service Unavailable","code":"unavailable","reason":"no_api_server","params":{},"detail":"No API server answered. Send the request again."}';
          }
        }
      }
