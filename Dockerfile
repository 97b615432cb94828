# The image holds sluice alone. In containers, Postgres and Temporal run as services of their own.
FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /sluice ./cmd/sluice

FROM alpine:3.22
RUN apk add --no-cache ca-certificates && adduser -D -H -u 10001 sluice
COPY --from=build /sluice /usr/local/bin/sluice
USER 10001
ENV SLUICE_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s \
    CMD wget -q -Y off --no-check-certificate -O /dev/null "http${SLUICE_TLS_CERT:+s}://127.0.0.1:${SLUICE_LISTEN##*:}/readyz"
ENTRYPOINT ["sluice"]
CMD ["serve"]
