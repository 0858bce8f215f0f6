# Outside agents need Node 22 or later, and npm to be installed with.
ARG BASE=node:24-bookworm-slim

FROM ${BASE} AS build
# SQLite is compiled where it has no prebuilt binary.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates g++ make python3
WORKDIR /opt/ridealong
COPY package.json package-lock.json .npmrc ./
COPY scripts scripts
RUN npm ci
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM ${BASE}
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap ca-certificates git openssh-client tini \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --create-home ridealong \
 && install -d -o ridealong -g ridealong -m 700 /data \
 && ln -s /opt/ridealong/bin/ridealong.js /usr/local/bin/ridealong
COPY --from=build /opt/ridealong/node_modules /opt/ridealong/node_modules
COPY --from=build /opt/ridealong/dist /opt/ridealong/dist
COPY bin /opt/ridealong/bin
COPY package.json LICENSE /opt/ridealong/

USER 10001
ENV RIDEALONG_DATA_DIR=/data
VOLUME /data
EXPOSE 4780
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4780/healthz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
# tini clears away the processes that git and the sandbox leave behind.
ENTRYPOINT ["tini", "--", "ridealong"]
CMD ["serve", "--host", "0.0.0.0"]
