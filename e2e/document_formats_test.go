package e2e

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"sluice/internal/testkit"
	"sluice/migrations"
)

func TestDocumentsKeepTheirNumbersAndTheirTablesHeaders(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	base := owner.base("Handbook")
	owner.takeIn(base, "ready", asFile("prices.html", owner.sample("prices.html")))
	contains(t, owner.lookUp("CO2").Items[0].Text, "$25¹ a month, for 10⁶ calls", "~~30~~ 14 days",
		"| Region | Plan | Fee |\n| North | Small | 9 |\n| North | Large | 19 |\n|  | On request | On request |", "5. Pay.")
	equal(t, "the hits for numbers that the page does not have", owner.lookUp("251 106 3014").cites(), nil)

	sheet := "Part;Price\r\n"
	for i := range 300 {
		sheet += fmt.Sprintf("bolt%d;%[1]d,50\r\n", i)
	}
	owner.takeIn(base, "ready", asFile("parts.csv", sheet))
	contains(t, owner.lookUp("bolt299").Items[0].Text, "| Part | Price |\n", "| bolt299 | 299,50 |")

	notes := "The floor ![plan](data:image/png;base64," + strings.Repeat("AAAA", 100_000) + ") is new."
	equal(t, "the passages of a text with a picture", owner.takeIn(base, "ready", asFile("notes.md", notes)).Passages, 1)
	equal(t, "its text", owner.lookUp("floor").Items[0].Text, "The floor plan is new.")
}

func TestAWordFileIsTakenInByRESTTheConsoleAndThePlatform(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	base, contract := owner.base("Contracts"), owner.sample("contract.docx")
	d := owner.takeIn(base, "ready", asFile("rest.docx", contract))
	contains(t, d.Warning, "tracked changes")
	equal(t, "the hit", owner.lookUp("twice").cites(), []string{"rest.docx: Contract > Fees, passage 2"})
	contains(t, owner.page("/documents/"+d.ID).Body, "Word ·", "passage 2", "10⁶ calls", "Refunds take 14 days", "tracked changes")

	owner.upload("/knowledge-bases/"+base+"/documents", "upload", "console.docx", contract)
	owner.key("collections:edit").platform().must("add_document", merge(asFile("platform.docx", contract), object{"id": base}))
	testkit.Eventually(t, "all three to be found", func() bool { return len(owner.lookUp("twice").Items) == 3 })

	contains(t, owner.takeIn(base, "failed", asFile("bomb.docx", zipBomb(t))).Error, "bomb.docx", "unpack to more than the limit of 64 MiB")
}

// zipBomb is a Word file whose text says that it unpacks to a terabyte.
func zipBomb(t testing.TB) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part, err := archive.Create("_rels/.rels")
	must(t, err)
	_, _ = io.WriteString(part, `<Relationships><Relationship Type="officeDocument" Target="word/document.xml"/></Relationships>`)
	_, err = archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	must(t, err)
	must(t, archive.Close())
	return file.String()
}

func TestANewPassageIsNotHiddenByManyOlderOnes(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	base := owner.base("Handbook")
	owner.takeIn(base, "ready", asFile("tickets.md", strings.Repeat("# Ticket\nrefund late\n", 700)))
	owner.takeIn(base, "ready", asFile("policy.md", "# Late refund\nA late refund earns interest."))
	for _, query := range []string{"refund", "late refund"} {
		found := owner.lookUp(query)
		equal(t, "the best hit for "+query, found.Items[0].Document, "policy.md")
		equal(t, "the notices", found.Notices, []string{})
	}
	owner.takeIn(base, "ready", asFile("more.md", strings.Repeat("# T\nrefund\n", 9300)))
	contains(t, encode(owner.lookUp("refund").Notices), "More than 10000 passages")
}

func TestDocumentsThatSchema19MayHaveMisreadSaySoUntilTheyAreReplaced(t *testing.T) {
	t.Parallel()
	address := testkit.Database(t)
	database, err := sql.Open("pgx", address)
	must(t, err)
	defer database.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, database, migrations.Files)
	must(t, err)
	_, err = provider.UpTo(t.Context(), 19)
	must(t, err)
	_, err = database.ExecContext(t.Context(), `
		INSERT INTO organizations (id, name) VALUES (gen_random_uuid(), 'Acme');
		INSERT INTO users (id, email, password_hash) VALUES (gen_random_uuid(), 'left@example.com', '');
		INSERT INTO materials (id, organization_id, kind, created_by, name, folded_name, description, body, front_matter, mode)
			SELECT gen_random_uuid(), o.id, 'collection', u.id, 'Old', 'old', '', '', '', '' FROM organizations o, users u;
		INSERT INTO documents (id, organization_id, base_id, name, format, size, status, passages)
			SELECT gen_random_uuid(), organization_id, id, d.name, format, 1, status, passages FROM materials, (VALUES
				('prices.html', 'html', 'ready', 1), ('prices.pdf', 'pdf', 'ready', 1), ('prices.md', 'markdown', 'ready', 1),
				('waits.html', 'html', 'queued', 0), ('waits.CSV', 'text', 'queued', 0), ('waits.docx', 'text', 'queued', 0)
			) d (name, format, status, passages);
		INSERT INTO document_files SELECT id, 'a' FROM documents WHERE status = 'queued'`)
	must(t, err)
	_, err = provider.Up(t.Context())
	must(t, err)
	upgraded := newInstance(t, []string{"SLUICE_DATABASE_URL=" + address})
	equal(t, "the documents after the upgrade", upgraded.query(t, `SELECT concat_ws(' ', name, format, may_be_misread) FROM documents ORDER BY name COLLATE "C"`),
		[]string{"prices.html html t", "prices.md markdown f", "prices.pdf pdf t", "waits.CSV csv f", "waits.docx docx f", "waits.html html f"})

	owner := shared(t).organization(t)
	base, page := owner.base("Handbook"), asFile("prices.html", "A seat costs $25<sup>1</sup>.")
	d := owner.takeIn(base, "ready", page)
	shared(t).query(t, "UPDATE documents SET may_be_misread = true WHERE id = $1", d.ID)
	contains(t, owner.document(d).Warning, "may have changed its numbers", "replace it")
	contains(t, owner.page("/knowledge-bases/"+base).Body, "may have changed its numbers")
	a := owner.publishSpec(merge(spec(), object{"collection_ids": []string{base}}))
	contains(t, owner.key("agents:run").mcp(a, newEra).call("sluice_search_knowledge", `{"query":"seat"}`).text(), "Check numbers from prices.html against the original")
	equal(t, "the warning of its replacement", owner.takeIn(base, "ready", page, object{"replace": true}).Warning, "")
	equal(t, "the notices after that", owner.lookUp("seat").Notices, []string{})
}
