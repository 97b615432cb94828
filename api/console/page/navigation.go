package page

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sluice/api/console/text"
)

// NavGroup is a heading of the navigation.
type NavGroup int

// The groups, from the top. Everyday has no heading, and is the group of an entry that names none.
const (
	Everyday NavGroup = iota
	Build
	Access
	Organization
)

func (g NavGroup) heading(ctx context.Context) string {
	switch g {
	case Build:
		return text.T(ctx, "layout.build")
	case Access:
		return text.T(ctx, "layout.access")
	case Organization:
		return text.T(ctx, "layout.organization")
	default:
		return ""
	}
}

// NavEntry is a link in the navigation.
type NavEntry struct {
	Group NavGroup
	Icon  string
	Label string
	// Paths begins with the link's target. The entry is marked as current on every page under any of them.
	Paths []string
	// Allowed says whether the member gets the entry.
	Allowed bool
	// Count, if set, gives the number of things that wait there.
	Count func(*Request) (int64, error)
}

// navLink is an entry as one page draws it.
type navLink struct {
	NavEntry
	current bool
	waiting int64
}

// navigation lists the entries that the member may open, by group.
func (r *Request) navigation() ([]navLink, error) {
	var entries []NavEntry
	for _, area := range r.areas {
		if area.Navigation != nil {
			entries = append(entries, area.Navigation(r)...)
		}
	}
	entries = slices.DeleteFunc(entries, func(entry NavEntry) bool { return !entry.Allowed })
	slices.SortStableFunc(entries, func(a, b NavEntry) int { return cmp.Compare(a.Group, b.Group) })

	links := make([]navLink, len(entries))
	for i, entry := range entries {
		links[i] = navLink{NavEntry: entry, current: slices.ContainsFunc(entry.Paths, r.isUnder)}
		if entry.Count == nil {
			continue
		}
		waiting, err := entry.Count(r)
		if err != nil {
			return nil, err
		}
		links[i].waiting = waiting
	}
	return links, nil
}

// isUnder reports whether the request's route is path or lies below it.
func (r *Request) isUnder(path string) bool {
	return strings.HasPrefix(r.Echo.Path()+"/", path+"/")
}
