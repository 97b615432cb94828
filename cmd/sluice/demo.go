package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
	"sluice/internal/org/identity"
	"sluice/internal/servers/connection"
)

const demoEmail = "owner@example.com"

// demoCommand takes no other setting of serve, so that it can never touch a real deployment's data.
type demoCommand struct {
	Address address `embed:""`
}

func (c *demoCommand) Run(ctx context.Context) error {
	shop, err := startShop(ctx, os.Stdout)
	if err != nil {
		return err
	}
	defer shop.Close()
	folder, err := os.MkdirTemp("", "sluice-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	s := &settings{
		Address:  c.Address,
		Storage:  storage{DataDir: folder, throwaway: true},
		Temporal: temporal{Namespace: "default", TaskQueue: "sluice"},
		Roles:    []string{"api", "worker"},

		BootstrapEmail: demoEmail, BootstrapPassword: strings.ToLower(rand.Text()[:12]),
		ApprovalWait: 45 * time.Second, ApprovalTTL: 72 * time.Hour, HealthInterval: 15 * time.Minute,
		PasswordSignIn: true, RefreshGrace: 30 * time.Second,
		Memory:  memory{SendTimeout: time.Minute},
		APIRate: 600, CallRate: 6000, DrainTimeout: grace, Observation: observation{LogLevel: slog.LevelWarn, LogFormat: "text"},
	}
	if err := s.Outbound.LoopbackPorts.UnmarshalText([]byte(shop.url.Port())); err != nil {
		return err
	}
	fmt.Println("Starting a throwaway Sluice. Nothing is kept when it stops.")
	return serve(ctx, s, func(ctx context.Context, a *app) error { return furnish(ctx, a, shop.url.String()) })
}

// furnish does what a new user would, through the same operations, and says what to do next.
func furnish(ctx context.Context, a *app, shopURL string) error {
	password := a.settings.BootstrapPassword
	session, err := op.Invoke(ctx, a.pipeline, identity.Login, op.Actor{}, identity.LoginInput{Email: demoEmail, Password: password})
	if err != nil {
		return err
	}
	owner, err := a.people.BySession(ctx, session.Token, uuid.Nil)
	if err != nil {
		return err
	}
	shop, err := op.Invoke(ctx, a.pipeline, connection.Create, owner, connection.NewConnection{
		Details: connection.Details{Name: "shop", Label: "Sample shop", URL: shopURL},
	})
	if err != nil {
		return err
	}
	support, err := op.Invoke(ctx, a.pipeline, agent.Create, owner, agent.NewAgent{Spec: agent.Spec{
		Name:         "Support",
		Instructions: "Help customers with their orders.",
		MCPServers:   []agent.Binding{{Account: connection.Shared, ConnectionID: shop.ID, Approval: agent.HoldWrites}},
	}})
	if err != nil {
		return err
	}
	if _, err := op.Invoke(ctx, a.pipeline, agent.Publish, owner, agent.Publication{ID: support.ID}); err != nil {
		return err
	}
	key, err := op.Invoke(ctx, a.pipeline, identity.CreateAPIKey, owner, identity.CreateAPIKeyInput{Name: "Support bot", Scopes: []op.Permission{op.AgentsView, op.AgentsRun}})
	if err != nil {
		return err
	}
	bot, err := a.people.ByKey(ctx, key.Key)
	if err != nil {
		return err
	}
	held, err := op.Invoke(ctx, a.pipeline, call.Submit, bot, call.NewCall{
		AgentID: support.ID, Tool: "shop_refund_order",
		Arguments: json.RawMessage(`{"order":"A-1042","amount_cents":4900,"reason":"The kettle arrived dented."}`),
	})
	if err != nil {
		return err
	}
	fmt.Printf(`
The agent "Support" wants to refund an order. The call waits for you:

  %s

Sign in as %s with the password %s. When you approve, the sample shop reports the refund here.

To call the agent's tools yourself:

  claude mcp add --transport http support %s --header "Authorization: Bearer %s"

Press Ctrl-C to stop.
`, held.ApprovalURL, demoEmail, password, support.MCPURL, key.Key)
	return nil
}
