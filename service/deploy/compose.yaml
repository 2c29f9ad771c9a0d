# Two colours behind Nginx, sharing Redis. Settings go in .env (see .env.example), the certificate in nginx/tls/.
name: charter

x-replica: &replica
  env_file: .env
  environment:
    REDIS_URL: redis://redis:6379
    TRUSTED_PROXIES: 172.30.80.10
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  # A call in flight may need 50 s.
  stop_grace_period: 60s
  read_only: true
  # Netty unpacks its native transport there.
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  # The addresses are fixed because Nginx looks a name up only when it starts.
  blue:
    <<: *replica
    image: ${BLUE_IMAGE:-charter}
    networks:
      default:
        ipv4_address: 172.30.80.11

  green:
    <<: *replica
    image: ${GREEN_IMAGE:-charter}
    networks:
      default:
        ipv4_address: 172.30.80.12

  nginx:
    image: nginx:stable
    ports: ["443:443"]
    volumes:
      - ./nginx:/etc/nginx/charter
      - ./nginx/charter.conf:/etc/nginx/conf.d/default.conf:ro
      - ./rollout:/etc/nginx/rollout:ro
      - ./healthcheck:/etc/nginx/healthcheck:ro
    restart: unless-stopped
    networks:
      default:
        ipv4_address: 172.30.80.10

  redis:
    image: redis:7
    # It holds grants and keys, so it is a database and not a cache.
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.80.0/24
          ip_range: 172.30.80.128/25

volumes:
  redis:
