package egress

import (
	"fmt"
	"slices"
	"strings"
)

// Ports is a set of TCP ports. The zero value is empty.
type Ports struct {
	spans []span
}

type span struct{ first, last uint16 }

// UnmarshalText reads ports and ranges separated by commas, like "3001, 8000-8099".
func (p *Ports) UnmarshalText(text []byte) error {
	var spans []span
	for entry := range strings.SplitSeq(string(text), ",") {
		entry = strings.TrimSpace(entry)
		if entry == "" {
			continue
		}
		from, to, isRange := strings.Cut(entry, "-")
		if !isRange {
			to = from
		}
		first, firstOK := parsePort(strings.TrimSpace(from))
		last, lastOK := parsePort(strings.TrimSpace(to))
		if !firstOK || !lastOK || first > last {
			return fmt.Errorf("%q is not a port from 1 to 65535 or a rising range: write a list like 3001,8000-8099", entry)
		}
		spans = append(spans, span{first, last})
	}
	p.spans = spans
	return nil
}

func (p *Ports) has(port uint16) bool {
	return slices.ContainsFunc(p.spans, func(s span) bool { return s.first <= port && port <= s.last })
}
