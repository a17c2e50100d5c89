FROM python:3.13-slim

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
RUN pip install --no-cache-dir "/src[postgres]"

# A new named volume takes this folder's owner. It is also the home, so ~/backups is in the volume.
RUN useradd --uid 10001 --home-dir /data bot && install -d -m 700 -o bot -g bot /data
USER 10001
WORKDIR /data
ENV METRICS_ADDRESS=9100 PYTHONUNBUFFERED=1

HEALTHCHECK --interval=60s --timeout=15s --start-period=120s CMD ["python", "-m", "bot.cli.health"]
ENTRYPOINT ["bulls-and-cows"]
