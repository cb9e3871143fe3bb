services:
  escape:
    build: .
    # More flags for escape-server, such as:
    # command: ["--script", "week1.txt", "--bots", "3"]
    environment:
      # The address that students are shown. The container's own is of no use to them.
      ESCAPE_PUBLIC_HOST: ${ESCAPE_PUBLIC_HOST:?put the address that students use for this machine in .env, as ESCAPE_PUBLIC_HOST=192.0.2.10}
      # For a proxy that adds HTTPS. docs/server.md explains them.
      ESCAPE_PUBLIC_URL: ${ESCAPE_PUBLIC_URL:-}
      ESCAPE_TRUSTED_PROXY: ${ESCAPE_TRUSTED_PROXY:-${ESCAPE_PUBLIC_URL:+gateway}}
    ports:
      - "7000:7000"
      - "7022:7022"
      # Behind a proxy only this machine may reach it, since Docker publishes past the firewall.
      - "${ESCAPE_WEB_PORT:-${ESCAPE_PUBLIC_URL:+127.0.0.1:}7080}:7080"
    volumes:
      - data:/data
      - ./class-boards:/class-boards:ro
      # To hand out every system's client, bring the folder `clients` from an archive:
      # - ./clients:/usr/local/bin/clients:ro
    cap_drop: [ALL]
    restart: unless-stopped
    # The server waits up to 30 s for its database.
    stop_grace_period: 45s

volumes:
  data:
