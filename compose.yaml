# Named, so that renaming this folder does not start on a new, empty volume.
name: bulls-and-cows

services:
  bot:
    build: .
    env_file:
      - path: .env
        format: raw # A $ in a password is literal, as it is without Docker.
    environment:
      # The health check needs it, even if .env leaves it empty.
      METRICS_ADDRESS: ${METRICS_ADDRESS:-9100}
    volumes:
      - data:/data
    # A write outside the volume fails at once, and is not lost at the next upgrade.
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    # The bot finishes the work in hand, and is gone within 25 seconds.
    stop_grace_period: 30s
    logging:
      driver: local # It rotates the log, which the default does not.

volumes:
  data:
