package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"

	"golang.org/x/net/http/httpproxy"

	"sluice/api"
	"sluice/api/authn"
	"sluice/api/mcp"
	"sluice/internal/admin/launcher"
	"sluice/internal/client/egress"
	"sluice/internal/core/inflight"
	"sluice/internal/core/store"
	"sluice/internal/core/vault"
	"sluice/internal/org/sso"
	"sluice/internal/servers/catalog"
	"sluice/worker"
)

// app is one running Sluice: every part, wired together.
type app struct {
	settings       *settings
	log            *slog.Logger
	publicURL      *url.URL
	proxies        []netip.Prefix
	masterKey      masterKey
	registryOrigin string
	sso            sso.Config
	roots          *x509.CertPool
	budgets        inflight.Budgets

	// engine is nil with outside servers.
	engine   *launcher.Engine
	db       *store.DB
	temporal *worker.Temporal
	lasting  *vault.Vault
	features
	closers []func()
}

// configure reads the settings that need parsing. It starts nothing.
func configure(s *settings, log *slog.Logger) (a *app, err error) {
	a = &app{settings: s, log: log}
	if a.publicURL, err = s.Address.public(); err != nil {
		return nil, err
	}
	if a.publicURL.Scheme == "http" && !isLoopback(a.publicURL.Hostname()) {
		log.Warn("SLUICE_PUBLIC_URL is plain HTTP, so passwords and keys cross the network unencrypted")
	}
	if a.proxies, err = s.proxies(); err != nil {
		return nil, err
	}
	if a.registryOrigin, err = s.Registry.origin(); err != nil {
		return nil, err
	}
	if a.sso, err = s.OIDC.read(); err != nil {
		return nil, err
	}
	if a.masterKey, err = s.Storage.masterKey(s.MasterKey); err != nil {
		return nil, err
	}
	return a, nil
}

// start opens the stores and builds the features. Whatever it returns, close undoes what it did.
func (a *app) start(ctx context.Context, ownPort uint16) error {
	s := a.settings
	a.budgets = s.Memory.apply(a.log)
	if s.Storage.DatabaseURL == "" {
		if err := a.startEngine(ctx); err != nil {
			return err
		}
	}
	if err := a.openDatabase(ctx); err != nil {
		return err
	}
	secrets, err := a.openVault(ctx)
	if err != nil {
		return err
	}
	outbound := a.outbound(ownPort)
	guard, err := egress.New(outbound)
	if err != nil {
		return err
	}
	a.roots = guard.Roots()
	if err := cmp.Or(a.connectTemporal(), catalog.Install(ctx, a.db), a.buildFeatures(secrets, guard, outbound)); err != nil {
		return err
	}
	if s.BootstrapEmail == "" {
		return nil
	}
	if err := a.people.Bootstrap(ctx, s.BootstrapEmail, s.BootstrapPassword); err != nil {
		return fmt.Errorf("SLUICE_BOOTSTRAP_EMAIL and SLUICE_BOOTSTRAP_PASSWORD: %w", err)
	}
	return nil
}

func (a *app) openDatabase(ctx context.Context) (err error) {
	if a.db, err = store.Open(ctx, a.settings.Storage.DatabaseURL, a.log); err != nil {
		return fmt.Errorf("SLUICE_DATABASE_URL: %w", err)
	}
	a.closers = append(a.closers, a.db.Close)
	return nil
}

// handler serves everything but the health checks, which is nothing in a process that is only a worker.
func (a *app) handler() (http.Handler, error) {
	if !a.settings.plays("api") {
		return http.NotFoundHandler(), nil
	}
	auth := authn.New(a.people, a.publicURL, a.proxies)
	return api.New(api.Config{
		Pipeline: a.pipeline, Auth: auth, PublicURL: a.publicURL, Version: version(), Log: a.log,
		Budgets:        a.budgets,
		ClientDocument: a.oauth.MetadataDocument(),
		Access:         a.clients, PasswordSignIn: a.settings.PasswordSignIn, SingleSignOn: a.sso.Issuer != "",
		Gateway: mcp.New(mcp.Config{
			Pipeline: a.pipeline, Auth: auth, Agents: a.agents, Calls: a.calls, Platform: a.platform, Research: a.research, PublicURL: a.publicURL,
			Knowledge: a.knowledge, Replies: a.budgets.Replies, ApprovalWait: a.settings.ApprovalWait, Version: version(),
		}),
	})
}

func (a *app) close() {
	for _, closeOne := range slices.Backward(a.closers) {
		closeOne()
	}
}

// startEngine runs Postgres and Temporal, and points the settings at them.
func (a *app) startEngine(ctx context.Context) error {
	s := a.settings
	folder, err := s.Storage.folder()
	if err != nil {
		return err
	}
	a.log.Info("starting the embedded Postgres and Temporal", "folder", folder)
	if a.engine, err = launcher.Start(ctx, launcher.Options{DataDir: folder, Throwaway: s.Storage.throwaway, Log: a.log}); err != nil {
		return err
	}
	a.closers = append(a.closers, func() {
		if err := a.engine.Stop(); err != nil {
			a.log.Error("the embedded engine did not stop cleanly", "error", err)
		}
	})
	s.Storage.DatabaseURL, s.Temporal.Address = a.engine.DatabaseURL, a.engine.TemporalAddress
	return nil
}

func (a *app) engineDone() <-chan struct{} {
	if a.engine == nil {
		return nil
	}
	return a.engine.Done()
}

func (a *app) outbound(ownPort uint16) egress.Config {
	closed := []uint16{ownPort, a.db.Port(), portOf(a.settings.Temporal.Address), portOf(a.publicURL.Host), portOf(a.settings.Observation.MetricsListen)}
	if a.engine != nil {
		closed = append(closed, a.engine.Ports...)
	}
	return a.settings.Outbound.config(closed, a.log)
}

func (out outbound) config(closed []uint16, log *slog.Logger) egress.Config {
	return egress.Config{
		PrivateAllowlist: out.PrivateAllowlist, MCPAllowedHosts: out.MCPAllowedHosts, LoopbackPorts: out.LoopbackPorts,
		ClosedPorts: closed, Proxy: *httpproxy.FromEnvironment(), ProxyByName: out.ProxyByName, CAFile: out.CAFile, Log: log,
	}
}

// portOf is zero for an address that has none.
func portOf(address string) uint16 {
	_, text, _ := net.SplitHostPort(address)
	port, _ := strconv.ParseUint(text, 10, 16)
	return uint16(port)
}

func (a *app) connectTemporal() error {
	t := a.settings.Temporal
	certificates, err := keyPair("SLUICE_TEMPORAL_TLS", t.TLSCert, t.TLSKey)
	if err != nil {
		return err
	}
	cfg := worker.Config{Address: t.Address, Namespace: t.Namespace, TaskQueue: t.TaskQueue, APIKey: t.APIKey, Log: a.log}
	if t.TLS || t.APIKey != "" || certificates != nil {
		cfg.TLS = &tls.Config{Certificates: certificates, RootCAs: a.roots, MinVersion: tls.VersionTLS12}
	}
	if a.temporal, err = worker.Connect(cfg); err != nil {
		return fmt.Errorf("SLUICE_TEMPORAL_ADDRESS: %w", err)
	}
	a.closers = append(a.closers, a.temporal.Close)
	return nil
}
