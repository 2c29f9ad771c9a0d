# From the repository's root, after `mvn -DskipTests package`:
#   docker build -f service/deploy/Dockerfile -t charter .
FROM eclipse-temurin:17-jre

RUN --mount=target=/checkout /checkout/service/deploy/unpack /checkout/service/server/target/charter-server.jar /app
COPY service/deploy/healthcheck /app/
RUN install -d -o 10001 -g 10001 /data

# A number, so that Kubernetes can see that it is not root.
USER 10001:10001
ENV NODE_ENV=production PORT=3002 DATA_DIR=/data
EXPOSE 3002
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s CMD ["/app/healthcheck"]
ENTRYPOINT ["java", "@/app/jvm.options", "-jar", "/app/charter-server.jar"]
