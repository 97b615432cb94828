package temporal

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"

	"go.temporal.io/server/common/authorization"
	"go.temporal.io/server/common/membership/static"
	"go.temporal.io/server/common/metrics"
	"go.temporal.io/server/common/primitives"
	server "go.temporal.io/server/temporal"

	"sluice/engine/internal/loopback"
)

// The databases that must exist before Start.
const (
	HistoryDatabase    = "temporal"
	VisibilityDatabase = "temporal_visibility"
)

// Postgres says how to reach the server that holds Temporal's databases.
type Postgres struct {
	Address        netip.AddrPort
	User, Password string
}

// Server is a running Temporal. It ends with the process: all that it has acknowledged is in Postgres, and its own
// orderly stop spends seconds handing work to other nodes, while the next engine waits for the data folder.
type Server struct {
	// Address is where clients connect.
	Address netip.AddrPort
	// Ports lists the ports of all its services.
	Ports []uint16
}

// PortCount is how many ports Temporal listens on: one for each service.
const PortCount = len(services)

var services = [...]primitives.ServiceName{
	primitives.FrontendService, primitives.HistoryService, primitives.MatchingService, primitives.WorkerService,
}

// Start brings the schema up to date, starts the server, and returns once the namespace "default" can be used.
// Temporal's log is dropped from the moment that ctx ends. If Temporal cannot go on, now or later, fail is called.
func Start(ctx context.Context, db Postgres, wanted loopback.Ports, log *slog.Logger, fail func(error)) (*Server, error) {
	logger := &logger{log: log, fail: fail}
	if err := migrate(db, logger); err != nil {
		return nil, err
	}
	if err := narrowIndexes(ctx, db); err != nil {
		return nil, fmt.Errorf("narrow the indexes of the database %s: %w", VisibilityDatabase, err)
	}
	addresses, err := wanted.FreeAddresses()
	if err != nil {
		return nil, err
	}
	var (
		ports     []uint16
		names     []string
		listeners = map[primitives.ServiceName]netip.AddrPort{}
		hosts     = map[primitives.ServiceName]static.Hosts{}
	)
	for i, service := range services {
		ports = append(ports, addresses[i].Port())
		names = append(names, string(service))
		listeners[service] = addresses[i]
		hosts[service] = static.SingleLocalHost(addresses[i].String())
	}
	temporal, err := server.NewServer(
		server.WithConfig(staticConfig(db, listeners)),
		server.WithDynamicConfigClient(dynamicConfig()),
		server.ForServices(names),
		server.WithStaticHosts(hosts),
		server.WithLogger(logger),
		server.WithAuthorizer(authorization.NewNoopAuthorizer()),
		server.WithCustomMetricsHandler(metrics.NoopMetricsHandler),
	)
	if err != nil {
		return nil, fmt.Errorf("set up Temporal: %w", err)
	}
	if err := temporal.Start(); err != nil {
		return nil, fmt.Errorf("start Temporal: %w", err)
	}
	frontend := listeners[primitives.FrontendService]
	if err := ensureNamespace(ctx, frontend); err != nil {
		return nil, err
	}
	logger.serving.Store(true)
	context.AfterFunc(ctx, func() { logger.serving.Store(false) })
	return &Server{Address: frontend, Ports: ports}, nil
}
