package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/app"
)

// shop is the demo's MCP server. It has a few orders, a tool that reads them and one that refunds them.
type shop struct {
	*http.Server
	url    *url.URL
	report io.Writer

	mu     sync.Mutex
	orders map[string]order
}

type order struct {
	ID            string `json:"id"`
	Item          string `json:"item"`
	PaidCents     int    `json:"paid_cents"`
	RefundedCents int    `json:"refunded_cents"`
}

type orderList struct {
	Orders []order `json:"orders"`
}

type refund struct {
	Order       string `json:"order" jsonschema:"The order's id."`
	AmountCents int    `json:"amount_cents" jsonschema:"How much to pay back."`
	Reason      string `json:"reason" jsonschema:"Why."`
}

func startShop(ctx context.Context, report io.Writer) (*shop, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &shop{
		url:    &url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/mcp"},
		report: report,
		orders: map[string]order{
			"A-1042": {ID: "A-1042", Item: "Kettle", PaidCents: 4900},
			"A-1043": {ID: "A-1043", Item: "Teapot", PaidCents: 3200},
		},
	}
	tools := mcp.NewServer(&mcp.Implementation{Name: "sample-shop", Version: app.Version()}, nil)
	mcp.AddTool(tools, &mcp.Tool{
		Name:        "list_orders",
		Description: "List the shop's orders.",
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	}, s.list)
	mcp.AddTool(tools, &mcp.Tool{Name: "refund_order", Description: "Pay money back to the customer who placed an order."}, s.refund)
	getServer := func(*http.Request) *mcp.Server { return tools }
	s.Server = &http.Server{
		Handler:           mcp.NewStreamableHTTPHandler(getServer, &mcp.StreamableHTTPOptions{Stateless: true}),
		ReadHeaderTimeout: 10 * time.Second,
	}
	go func() { _ = s.Serve(listener) }() // It ends when the shop is closed.
	return s, nil
}

func (s *shop) list(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, orderList, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	orders := slices.SortedFunc(maps.Values(s.orders), func(a, b order) int { return strings.Compare(a.ID, b.ID) })
	return nil, orderList{Orders: orders}, nil
}

func (s *shop) refund(_ context.Context, _ *mcp.CallToolRequest, r refund) (*mcp.CallToolResult, order, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o, ok := s.orders[r.Order]
	if !ok {
		return nil, o, errors.New("there is no such order")
	}
	left := o.PaidCents - o.RefundedCents
	if r.AmountCents < 1 || r.AmountCents > left {
		return nil, o, fmt.Errorf("%d cents are left to refund on this order", left)
	}
	o.RefundedCents += r.AmountCents
	s.orders[o.ID] = o
	fmt.Fprintf(s.report, "\nThe sample shop refunded %d cents on order %s.\n", r.AmountCents, o.ID)
	return nil, o, nil
}
