package egress

import (
	"net/url"
	"slices"
)

// Trusting returns the settings with one more exception to the General reach: the host of a URL that the operator wrote
// in a setting. A guard made from them must serve that setting alone.
func (c Config) Trusting(u *url.URL) (Config, error) {
	to, err := targetOf(u)
	if err != nil {
		return c, err
	}
	if to.isLoopback() {
		c.LoopbackPorts = Ports{slices.Concat(c.LoopbackPorts.spans, []span{{to.port, to.port}})}
		return c, nil
	}
	var own Allowlist
	own.add(to.name)
	c.PrivateAllowlist = c.PrivateAllowlist.with(own)
	return c, nil
}
