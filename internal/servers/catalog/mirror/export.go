package mirror

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
)

// Export writes the mirror as one reply of a registry, which Import can read, and returns the number of servers.
func (s *Service) Export(ctx context.Context, to io.Writer) (int, error) {
	out := bufio.NewWriter(to)
	// A failed write shows when the buffer is flushed.
	_, _ = out.WriteString(`{"servers":[`)
	count := 0
	lastKey := ""
	for {
		rows, err := s.db.MirroredEntries(ctx, lastKey)
		if err != nil {
			return count, fmt.Errorf("list the mirrored servers: %w", err)
		}
		if len(rows) == 0 {
			break
		}
		for _, row := range rows {
			line, err := rawjson.Marshal(recordOf(row))
			if err != nil {
				return count, fmt.Errorf("encode the record of %s: %w", row.Key, err)
			}
			if count > 0 {
				_, _ = out.WriteString(",")
			}
			_, _ = fmt.Fprintf(out, "\n%s", line)
			lastKey = row.Key
			count++
		}
	}
	_, _ = fmt.Fprintf(out, "\n],\"metadata\":{\"count\":%d}}\n", count)
	return count, out.Flush()
}

// recordOf returns a mirrored server as a registry would list it: as the latest release, and active.
func recordOf(row db.CatalogEntry) record {
	var r record
	r.Server.Name = row.Key
	r.Server.Title = row.Name
	r.Server.Description = row.Description
	r.Server.Version = row.Version
	r.Server.Remotes = []json.RawMessage{row.Remote}
	r.Meta.Official.Status = "active"
	r.Meta.Official.IsLatest = new(true)
	return r
}
