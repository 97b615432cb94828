package mirror

import (
	"cmp"
	"encoding/json"
	"time"

	"sluice/internal/core/i18n"
	"sluice/internal/core/safetext"
)

// maxSkips bounds how many skipped records a sync names. It counts them all.
const maxSkips = 100

// Skip is a record that could not be read.
type Skip struct {
	Record int32        `json:"record" doc:"Its position among the records that the sync read, from 1."`
	Name   string       `json:"name" doc:"Empty if not even that could be read."`
	Reason i18n.Message `json:"reason"`
}

// withdrawal takes a server out of the mirror, if the mirror has it at this version. An empty version matches any.
type withdrawal struct {
	Key     string `json:"key"`
	Version string `json:"version"`
}

// changes is what a page or a file means for the mirror. Each record ends up in latest, superseded or skipped.
type changes struct {
	// latest holds the release that counts for each name.
	latest map[string]release
	// withdrawnVersions are older versions that were deleted or deprecated.
	withdrawnVersions []withdrawal
	// skippedNames are the names in bad records. A bad record is no reason to prune the server that it names.
	skippedNames []string
	skips        []Skip

	records, superseded, skipped int32
	// newest is the latest time at which any of the records was updated.
	newest time.Time
}

func newChanges() *changes { return &changes{latest: map[string]release{}} }

// add reads one record, and files it as skipped, as a server's latest release, or as an older release.
func (c *changes) add(raw json.RawMessage) {
	c.records++
	found, problem := readRecord(raw)
	if found.updatedAt.After(c.newest) {
		c.newest = found.updatedAt
	}
	switch {
	case !problem.IsZero():
		c.skip(nameIn(raw), problem)
	case found.latest:
		c.addLatest(found)
	default:
		c.addOlder(found)
	}
}

func (c *changes) skip(name string, problem i18n.Message) {
	c.skipped++
	if validName.MatchString(name) {
		c.skippedNames = append(c.skippedNames, name)
	}
	if len(c.skips) < maxSkips {
		c.skips = append(c.skips, Skip{Record: c.records, Name: safetext.Line(cleanLine(name, 200)), Reason: problem})
	}
}

// addLatest keeps a server's latest release. In merged replies, two records can both claim to be the latest. The record
// that was updated last counts, and without dates the record that comes last.
func (c *changes) addLatest(found release) {
	if rival, repeated := c.latest[found.name]; repeated {
		c.superseded++
		if !found.updatedAt.IsZero() && found.updatedAt.Before(rival.updatedAt) {
			return
		}
	}
	c.latest[found.name] = found
}

// addOlder counts a release that is not its server's latest. It changes the mirror only if it has been withdrawn.
func (c *changes) addOlder(found release) {
	c.superseded++
	if !found.withdrawn {
		return
	}
	// An empty version would stand for every version.
	c.withdrawnVersions = append(c.withdrawnVersions, withdrawal{Key: found.name, Version: cmp.Or(found.version, "none")})
	if earlier, ok := c.latest[found.name]; ok && earlier.version == found.version {
		earlier.withdrawn = true
		earlier.listing = nil
		c.latest[found.name] = earlier
	}
}

// outcome is what to write to the mirror, and why the other names are not in it.
type outcome struct {
	listings                 []*listing
	withdrawals              []withdrawal
	withdrawn, withoutRemote int32
}

func (c *changes) outcome() outcome {
	result := outcome{withdrawals: c.withdrawnVersions}
	for name, found := range c.latest {
		if found.listing != nil {
			result.listings = append(result.listings, found.listing)
			continue
		}
		result.withdrawals = append(result.withdrawals, withdrawal{Key: name})
		if found.withdrawn {
			result.withdrawn++
		} else {
			result.withoutRemote++
		}
	}
	return result
}
