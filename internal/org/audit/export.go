package audit

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/safetext"
	"sluice/internal/core/store/db"
)

// exportPageSize is how many events an export holds in memory at a time. An export holds no database connection between
// pages, so a slow reader does not tie up Postgres.
const exportPageSize = 1000

// ExportRequest is the input of ExportEvents.
type ExportRequest struct {
	Filter
	Format string `json:"format,omitzero" query:"format" enum:"jsonl,csv" default:"jsonl"`
}

// ExportEvents downloads the audit log.
var ExportEvents = op.Operation[ExportRequest, op.Download]{
	Name: "export_audit_events",
	Summary: "Download the audit events that match, newest first, " +
		"as JSON Lines or as CSV that is safe to open in a spreadsheet.",
	Route:    "GET /audit-events/export",
	Needs:    []op.Permission{op.AuditView},
	ReadOnly: true,
}

// exportFormat is a file format in which the log can be downloaded.
type exportFormat struct {
	contentType string
	// header is written once, before the first event.
	header string
	encode func([]AuditEvent) ([]byte, error)
}

// exportFormats has each format under its file extension.
var exportFormats = map[string]exportFormat{
	"jsonl": {
		contentType: "application/jsonl",
		encode:      encodeJSONLines,
	},
	"csv": {
		contentType: "text/csv; charset=utf-8",
		// Without the byte-order mark, Excel reads the file in the system's old code page.
		header: "\uFEFFid,created_at,actor_kind,actor_id,actor,address,action,target,outcome,detail\r\n",
		encode: encodeCSV,
	},
}

func (s *Service) exportEvents(ctx context.Context, r *op.Request, in ExportRequest) (op.Download, error) {
	search, err := in.searchParams(r.Actor.OrganizationID)
	if err != nil {
		return op.Download{}, err
	}
	search.Before = uuid.Max
	search.PageSize = exportPageSize
	// The first page is read before the download starts, while a failure can still be answered with an error status.
	firstPage, err := s.db.SearchAuditEvents(ctx, search)
	if err != nil {
		return op.Download{}, fmt.Errorf("search the audit log: %w", err)
	}
	extension := cmp.Or(in.Format, "jsonl")
	format := exportFormats[extension]
	return op.Download{
		Name:        "sluice-audit-" + time.Now().UTC().Format(time.DateOnly) + "." + extension,
		ContentType: format.contentType,
		Write:       func(w io.Writer) error { return s.writeExport(ctx, w, format, search, firstPage) },
	}, nil
}

// writeExport writes the given first page of a search, and then reads and writes each further page.
func (s *Service) writeExport(
	ctx context.Context, w io.Writer, format exportFormat, search db.SearchAuditEventsParams, page []db.AuditEvent,
) error {
	if _, err := io.WriteString(w, format.header); err != nil {
		return err
	}
	for {
		encoded, err := format.encode(op.Map(page, ViewEvent))
		if err != nil {
			return fmt.Errorf("encode the audit events: %w", err)
		}
		if _, err := w.Write(encoded); err != nil {
			return err
		}
		if len(page) < exportPageSize {
			return nil
		}
		search.Before = page[len(page)-1].ID
		page, err = s.db.SearchAuditEvents(ctx, search)
		if err != nil {
			return fmt.Errorf("read the next page of the audit log: %w", err)
		}
	}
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
	if err := table.WriteAll(op.Map(events, csvRecord)); err != nil {
		return nil, err
	}
	return page.Bytes(), nil
}

// csvRecord returns an event's cells, in the order of the header. Text from users passes through safetext.Cell, so that
// a spreadsheet does not run it as a formula.
func csvRecord(event AuditEvent) []string {
	var actorID string
	if event.ActorID != uuid.Nil {
		actorID = event.ActorID.String()
	}
	return []string{
		event.ID.String(),
		event.CreatedAt.UTC().Format(time.RFC3339Nano),
		string(event.ActorKind),
		actorID,
		safetext.Cell(event.Actor),
		safetext.Cell(event.Address),
		event.Action,
		safetext.Cell(event.Target),
		string(event.Outcome),
		safetext.Cell(event.Detail),
	}
}
