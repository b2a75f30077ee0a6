# From the repository's root: docker build --file infra/Dockerfile --tag feedwright .
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

# There is no PostgreSQL in the image, so FEEDWRIGHT_DATABASE_URL must be set.
FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/migrations migrations
COPY --from=build /app/dist dist
RUN ln -s /app/dist/feedwright.js /usr/local/bin/feedwright \
  && install --directory --owner node --group node --mode 700 /var/lib/feedwright
ENV NODE_ENV=production FEEDWRIGHT_HOME=/var/lib/feedwright
USER node
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8080/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["feedwright"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8080"]
