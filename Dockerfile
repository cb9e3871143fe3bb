FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked -p escape-server -p escape-client -p escape-cli

FROM debian:bookworm-slim
RUN useradd --uid 10001 --user-group --no-create-home escape \
    && install -d -o escape -g escape /data /class-boards
# The server's page hands out the client that lies beside it.
COPY --from=build /source/target/release/escape-server /source/target/release/escape-client \
    /source/target/release/escape /usr/local/bin/
USER 10001:10001
# So that the server, `escape console` and `escape results` all find /data/escape without a flag.
ENV XDG_DATA_HOME=/data
VOLUME /data
# Commands run here, so that `--out` can write. The server looks for boards in /class-boards.
WORKDIR /data
EXPOSE 7000 7022 7080
HEALTHCHECK --interval=30s --timeout=10s CMD ["escape", "doctor", "127.0.0.1:7000"]
# env gives way to the server, so SIGTERM reaches it, and it tells its clients and stops.
ENTRYPOINT ["env", "--chdir=/class-boards", "escape-server", "--port", "7000", "--ssh-port", "7022", "--web-port", "7080"]
