package audit

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/safetext"
)

// exportPageSize is how many events an export holds in memory. Between pages it holds no connection to Postgres either, so
// a slow reader costs nothing there.
const exportPageSize = 1000

// ExportRequest is the input of ExportEvents.
type ExportRequest struct {
	Filter
	Format string `json:"format,omitzero" query:"format" enum:"jsonl,csv" default:"jsonl"`
}

// ExportEvents downloads the audit log.
var ExportEvents = op.Operation[ExportRequest, op.Download]{
	Name:     "export_audit_events",
	Summary:  "Download the audit events that match, newest first, as JSON Lines or as CSV that is safe to open in a spreadsheet.",
	Route:    "GET /audit-events/export",
	Needs:    []op.Permission{op.AuditView},
	ReadOnly: true,
}

var exportFormats = map[string]struct {
	contentType, heading string
	encode               func([]AuditEvent) ([]byte, error)
}{
	"jsonl": {contentType: "application/jsonl", encode: encodeJSONLines},
	// Without the byte-order mark, Excel reads the file in the system's old code page.
	"csv": {"text/csv; charset=utf-8", "\uFEFFid,created_at,actor_kind,actor_id,actor,address,action,target,outcome,detail\r\n", encodeCSV},
}

func (s *Service) exportEvents(ctx context.Context, r *op.Request, in ExportRequest) (op.Download, error) {
	search, err := in.searchParams(r.Actor.OrganizationID)
	if err != nil {
		return op.Download{}, err
	}
	search.Before, search.PageSize = uuid.Max, exportPageSize
	// The first page is read now, while a failure can still be answered as one.
	rows, err := s.db.SearchAuditEvents(ctx, search)
	extension := cmp.Or(in.Format, "jsonl")
	format := exportFormats[extension]
	write := func(w io.Writer) error {
		if _, err := io.WriteString(w, format.heading); err != nil {
			return err
		}
		for {
			page, err := format.encode(op.Map(rows, ViewEvent))
			if err != nil {
				return err
			}
			if _, err := w.Write(page); err != nil || len(rows) < exportPageSize {
				return err
			}
			search.Before = rows[len(rows)-1].ID
			if rows, err = s.db.SearchAuditEvents(ctx, search); err != nil {
				return err
			}
		}
	}
	name := "sluice-audit-" + time.Now().UTC().Format(time.DateOnly) + "." + extension
	return op.Download{Name: name, ContentType: format.contentType, Write: write}, err
}

func encodeJSONLines(events []AuditEvent) ([]byte, error) {
	var page bytes.Buffer
	for _, event := range events {
		line, err := rawjson.Marshal(event)
		if err != nil {
			return nil, err
		}
		page.WriteString(safetext.JSON(line) + "\n")
	}
	return page.Bytes(), nil
}

func encodeCSV(events []AuditEvent) ([]byte, error) {
	var page bytes.Buffer
	table := csv.NewWriter(&page)
	table.UseCRLF = true
	err := table.WriteAll(op.Map(events, func(e AuditEvent) []string {
		var actorID string
		if e.ActorID != uuid.Nil {
			actorID = e.ActorID.String()
		}
		return []string{
			e.ID.String(), e.CreatedAt.UTC().Format(time.RFC3339Nano), string(e.ActorKind), actorID,
			safetext.Cell(e.Actor), safetext.Cell(e.Address), e.Action, safetext.Cell(e.Target), string(e.Outcome), safetext.Cell(e.Detail),
		}
	}))
	return page.Bytes(), err
}
