package egress

import (
	"context"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"sluice/internal/core/i18n"
)

const lookupTimeout = 5 * time.Second

// policy decides which addresses one reach may connect to.
type policy struct {
	reach    Reach
	hosts    Allowlist
	ports    Ports
	closed   []uint16
	resolver Resolver
}

func newPolicy(cfg Config, reach Reach) *policy {
	p := &policy{reach: reach, closed: slices.Clone(cfg.ClosedPorts), resolver: cfg.Resolver}
	switch reach {
	case General:
		p.hosts, p.ports = cfg.PrivateAllowlist, cfg.LoopbackPorts
	case MCP:
		p.hosts, p.ports = cfg.PrivateAllowlist.with(cfg.MCPAllowedHosts), cfg.LoopbackPorts
	case Public:
	}
	return p
}

// allowlists reports whether the operator named the target as it is written, whatever it resolves to.
func (p *policy) allowlists(to target) bool {
	if to.isLoopback() {
		return p.ports.has(to.port) && !slices.Contains(p.closed, to.port)
	}
	return p.hosts.hasHost(to.host)
}

func (p *policy) allowlistsURL(u *url.URL) bool {
	to, err := targetOf(u)
	return err == nil && p.allowlists(to)
}

// resolve returns the addresses to connect to, in the resolver's order. One blocked address refuses them all, since a
// name that mixes allowed and blocked addresses is either misconfigured or an attack.
func (p *policy) resolve(ctx context.Context, to target) ([]netip.AddrPort, error) {
	addrs, err := p.lookup(ctx, to.host)
	if err != nil {
		return nil, err
	}
	checked := make([]netip.AddrPort, len(addrs))
	for i, addr := range addrs {
		kind := classify(addr)
		addr = addr.Unmap()
		if !p.admits(to, addr, kind) {
			return nil, p.blocked(to, kind)
		}
		checked[i] = netip.AddrPortFrom(addr, to.port)
	}
	return checked, nil
}

func (p *policy) lookup(ctx context.Context, h host) ([]netip.Addr, error) {
	if h.addr.IsValid() {
		return []netip.Addr{h.addr}, nil
	}
	// RFC 6761 gives these names to this machine, so no DNS server gets a say.
	if h.isLoopback() {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	}
	name := h.name
	if h.rooted {
		name += "."
	}
	bounded, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	addrs, err := p.resolver.LookupNetIP(bounded, "ip", name)
	switch {
	case err == nil && len(addrs) > 0:
		return addrs, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	default:
		return nil, refuse(Unresolved, h.name,
			i18n.New("egress.lookup_failed", "Host", h.name))
	}
}

func (p *policy) admits(to target, addr netip.Addr, c class) bool {
	switch {
	case c == loopback:
		// An open port is for URLs that say loopback. A name that turns into it is what DNS rebinding looks like.
		return to.isLoopback() && p.allowlists(to)
	case c.allowlistCanAdmit():
		return p.hosts.hasHost(to.host) || p.hosts.hasAddress(addr)
	default:
		return c == public
	}
}

// blocked words a refusal. It leaves out what a name resolved to, so that members cannot map the private network.
func (p *policy) blocked(to target, c class) *Refusal {
	what := i18n.New("egress.resolves_to", "Host", to.name, "Class", c.describe())
	if to.addr.IsValid() {
		what = i18n.New("egress.is", "Host", to.name, "Class", c.describe())
	}
	because := func(advice i18n.Message) *Refusal {
		return refuse(Blocked, to.name, i18n.New("egress.blocked", "What", what, "Advice", advice))
	}
	switch {
	case c != loopback && !c.allowlistCanAdmit():
		return refuse(Blocked, to.name, i18n.New("egress.never_connects", "What", what))
	case p.reach == Public && c == loopback:
		return because(i18n.New("egress.public_to_loopback"))
	case p.reach == Public:
		return because(i18n.New("egress.public_to_private"))
	case c == loopback && !to.isLoopback():
		return because(i18n.New("egress.write_localhost"))
	case c == loopback && slices.Contains(p.closed, to.port):
		return refuse(Blocked, to.name, i18n.New("egress.own_port", "What", what, "Port", to.port))
	case c == loopback:
		return because(i18n.New("egress.allow_port", "Port", to.port))
	case p.reach == MCP:
		return because(i18n.New("egress.allow_mcp_host"))
	default:
		return because(i18n.New("egress.allow_host"))
	}
}
