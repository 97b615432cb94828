// Package keyring knows every place in the database that is sealed under the master key. It rotates that key, checks
// that it opens them all, seals what an earlier release stored in the clear, and keeps the one key that is itself sealed.
package keyring

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"sluice/internal/core/vault"
)

// column is a sealed one, with the SQL that gives the vault.Place of each value. Its own table is called t.
type column struct {
	table, name string
	// join adds the table o, where the owner is not in t.
	join string
	// organization owns the value, unless member is given and not null.
	organization, member string
	row                  string
	// suffix follows the table and the name in the place's field.
	suffix string
}

const (
	nobody = "'00000000-0000-0000-0000-000000000000'::uuid"
	toCall = "JOIN calls o ON o.id = t.call_id"
	toRun  = "JOIN runs o ON o.id = t.run_id"
)

// columns must match the places that the features seal for. One test rotates a value in each, and another fails on
// any column of bytes that is neither here nor known to be plain.
var columns = []column{
	{table: "deployment", name: "state_key", organization: nobody, row: nobody},
	{table: "connections", name: "credential", organization: "t.organization_id", member: "t.owner_id", row: "t.id"},
	{table: "connections", name: "sealed_url", organization: "t.organization_id", member: "t.owner_id", row: "t.id"},
	{table: "connections", name: "sealed_resource_metadata", organization: "t.organization_id", member: "t.owner_id", row: "t.id"},
	{table: "catalog_entries", name: "sealed_url", organization: "t.organization_id", row: "t.id"},
	{table: "grants", name: "secret", join: "JOIN connections o ON o.id = t.connection_id", organization: "o.organization_id", member: "o.owner_id", row: "o.id"},
	{table: "consents", name: "secret", organization: "t.organization_id", member: "t.user_id", row: "t.id"},
	{table: "oauth_clients", name: "client_secret", organization: "t.organization_id", row: "t.id"},
	{table: "oauth_clients", name: "sealed_server_url", organization: "t.organization_id", row: "t.id"},
	{table: "revocations", name: "secret", organization: "t.organization_id", row: "t.id"},
	{table: "calls", name: "sealed_note", organization: "t.organization_id", row: "t.id"},
	{table: "call_payloads", name: "arguments", join: toCall, organization: "o.organization_id", row: "o.id"},
	{table: "call_payloads", name: "dialogue", join: toCall, organization: "o.organization_id", row: "o.id"},
	{table: "call_payloads", name: "result", join: toCall, organization: "o.organization_id", row: "o.id"},
	{table: "webhooks", name: "secret", organization: "t.organization_id", row: "t.id"},
	{table: "deliveries", name: "message", organization: "t.organization_id", row: "t.id"},
	{table: "models", name: "api_key", organization: "t.organization_id", row: "t.id"},
	{table: "models", name: "sealed_base_url", organization: "t.organization_id", row: "t.id"},
	{table: "conversations", name: "title", organization: "t.organization_id", row: "t.id"},
	{table: "run_payloads", name: "prompt", join: toRun, organization: "o.organization_id", row: "o.id"},
	{table: "run_payloads", name: "output", join: toRun, organization: "o.organization_id", row: "o.id"},
	{table: "run_turns", name: "content", join: toRun, organization: "o.organization_id", row: "o.id", suffix: "'/' || t.step"},
	{table: "run_uses", name: "result", join: toRun, organization: "o.organization_id", row: "o.id", suffix: "'/' || t.step || '/' || t.position"},
	{table: "research_sources", name: "api_key", organization: "t.organization_id", row: "t.id"},
	{table: "research_sources", name: "sealed_base_url", organization: "t.organization_id", row: "t.id"},
	{table: "research_leads", name: "record", organization: "t.organization_id", row: "t.id"},
	{table: "routines", name: "prompt", organization: "t.organization_id", row: "t.id"},
	{table: "routines", name: "last_report", organization: "t.organization_id", row: "t.id"},
}

// Columns names the sealed columns, as table.column.
func Columns() (names []string) {
	for _, c := range columns {
		names = append(names, c.String())
	}
	return names
}

func (c column) String() string { return c.table + "." + c.name }

// value is the start of a sealed value, so that a page of them is small however large they are.
type value struct {
	at    pgtype.TID
	place vault.Place
	head  []byte
}

const pageSize = 1000

// pages hands over every value of the column. The cursor does not see what visit changes.
func (c column) pages(ctx context.Context, tx pgx.Tx, visit func([]value) error) error {
	if _, err := tx.Exec(ctx, fmt.Sprintf(`DECLARE sealed NO SCROLL CURSOR FOR
		SELECT t.ctid, %s, %s, %s, %s, substring(t.%s FOR %d) FROM %s t %s WHERE t.%[5]s IS NOT NULL`,
		c.organization, cmp.Or(c.member, "NULL::uuid"), c.row, cmp.Or(c.suffix, "''::text"), c.name, vault.HeadSize, c.table, c.join)); err != nil {
		return err
	}
	for {
		rows, _ := tx.Query(ctx, fmt.Sprintf("FETCH %d FROM sealed", pageSize), pgx.QueryExecModeDescribeExec)
		page, err := pgx.CollectRows(rows, c.scan)
		if err != nil {
			return err
		} else if len(page) == 0 {
			_, err := tx.Exec(ctx, "CLOSE sealed")
			return err
		}
		if err := visit(page); err != nil {
			return err
		}
	}
}

func (c column) scan(row pgx.CollectableRow) (v value, err error) {
	var organization uuid.UUID
	var member *uuid.UUID
	var suffix string
	err = row.Scan(&v.at, &organization, &member, &v.place.Row, &suffix, &v.head)
	if v.place.Owner, v.place.Field = vault.Organization(organization), c.String()+suffix; member != nil {
		v.place.Owner = vault.Member(*member)
	}
	return v, err
}
