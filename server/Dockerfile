# The server. Build the jar first, with ./cloche --help, and then:
#   docker build -t cloche server
#   docker run -p 8080:8080 -v ./cloche.yaml:/etc/cloche.yaml:ro -v cloche:/data cloche
ARG BASE=docker.io/library/eclipse-temurin:25-jre
FROM $BASE

RUN mkdir /data && chown 10001 /data
COPY target/cloche.jar /opt/cloche.jar
USER 10001
VOLUME /data
EXPOSE 8080

ENTRYPOINT ["java", "-XX:MaxRAMPercentage=70", "-jar", "/opt/cloche.jar"]
CMD ["serve", "--host", "0.0.0.0", "--config", "/etc/cloche.yaml", "--data", "/data"]
