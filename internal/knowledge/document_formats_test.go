package knowledge_test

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
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/migrations"
)

func TestDocumentsKeepTheirNumbersAndTheirTablesHeaders(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	base := owner.NewKnowledgeBase("Handbook")
	owner.AddDocument(base, "ready", apptest.FileFields("prices.html", owner.SampleFile("prices.html")))
	assert.Contains(t, owner.SearchKnowledge("CO2").Items[0].Text, "$25¹ a month, for 10⁶ calls", "~~30~~ 14 days",
		"| Region | Plan | Fee |\n| North | Small | 9 |\n| North | Large | 19 |\n|  | On request | On request |", "5. Pay.")
	assert.Equal(t, "the hits for numbers that the page does not have", owner.SearchKnowledge("251 106 3014").Citations(), nil)

	sheet := "Part;Price\r\n"
	for i := range 300 {
		sheet += fmt.Sprintf("bolt%d;%[1]d,50\r\n", i)
	}
	owner.AddDocument(base, "ready", apptest.FileFields("parts.csv", sheet))
	assert.Contains(t, owner.SearchKnowledge("bolt299").Items[0].Text, "| Part | Price |\n", "| bolt299 | 299,50 |")

	notes := "The floor ![plan](data:image/png;base64," + strings.Repeat("AAAA", 100_000) + ") is new."
	assert.Equal(t, "the passages of a text with a picture",
		owner.AddDocument(base, "ready", apptest.FileFields("notes.md", notes)).Passages, 1)
	assert.Equal(t, "its text", owner.SearchKnowledge("floor").Items[0].Text, "The floor plan is new.")
}

func TestAWordFileIsTakenInByRESTTheConsoleAndThePlatform(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	base, contract := owner.NewKnowledgeBase("Contracts"), owner.SampleFile("contract.docx")
	d := owner.AddDocument(base, "ready", apptest.FileFields("rest.docx", contract))
	assert.Contains(t, d.Warning, "tracked changes")
	assert.Equal(t, "the hit", owner.SearchKnowledge("twice").Citations(), []string{"rest.docx: Contract > Fees, passage 2"})
	assert.Contains(t, owner.Page("/documents/"+d.ID).Body, "Word ·",
		"passage 2", "10⁶ calls", "Refunds take 14 days", "tracked changes")

	owner.Upload("/knowledge-bases/"+base+"/documents", "upload", "console.docx", contract)
	mustCall(owner.NewKey("collections:edit").PlatformMCP(), "add_document",
		apptest.Merge(apptest.FileFields("platform.docx", contract), object{"id": base}))
	testkit.Eventually(t, "all three to be found", func() bool { return len(owner.SearchKnowledge("twice").Items) == 3 })

	assert.Contains(t, owner.AddDocument(base, "failed", apptest.FileFields("bomb.docx", zipBomb(t))).Error,
		"bomb.docx", "unpack to more than the limit of 64 MiB")
}

// zipBomb is a Word file whose text says that it unpacks to a terabyte.
func zipBomb(t testing.TB) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part, err := archive.Create("_rels/.rels")
	assert.NoError(t, err)
	_, _ = io.WriteString(part, `<Relationships><Relationship Type="officeDocument" Target="word/document.xml"/></Relationships>`)
	_, err = archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	assert.NoError(t, err)
	assert.NoError(t, archive.Close())
	return file.String()
}

func TestANewPassageIsNotHiddenByManyOlderOnes(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	base := owner.NewKnowledgeBase("Handbook")
	owner.AddDocument(base, "ready", apptest.FileFields("tickets.md", strings.Repeat("# Ticket\nrefund late\n", 700)))
	owner.AddDocument(base, "ready", apptest.FileFields("policy.md", "# Late refund\nA late refund earns interest."))
	for _, query := range []string{"refund", "late refund"} {
		found := owner.SearchKnowledge(query)
		assert.Equal(t, "the best hit for "+query, found.Items[0].Document, "policy.md")
		assert.Equal(t, "the notices", found.Notices, []string{})
	}
	owner.AddDocument(base, "ready", apptest.FileFields("more.md", strings.Repeat("# T\nrefund\n", 9300)))
	assert.Contains(t, apptest.Encode(owner.SearchKnowledge("refund").Notices), "More than 10000 passages")
}

func TestDocumentsThatSchema19MayHaveMisreadSaySoUntilTheyAreReplaced(t *testing.T) {
	t.Parallel()
	address := testkit.EmptyDatabase(t)
	database, err := sql.Open("pgx", address)
	assert.NoError(t, err)
	defer database.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, database, migrations.Files)
	assert.NoError(t, err)
	_, err = provider.UpTo(t.Context(), 19)
	assert.NoError(t, err)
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
	assert.NoError(t, err)
	_, err = provider.Up(t.Context())
	assert.NoError(t, err)
	upgraded := apptest.NewInstance(t, []string{"SLUICE_DATABASE_URL=" + address})
	assert.Equal(t, "the documents after the upgrade", upgraded.Query(t, `SELECT concat_ws(' ', name, format, may_be_misread) FROM documents ORDER BY name COLLATE "C"`),
		[]string{"prices.html html t", "prices.md markdown f", "prices.pdf pdf t", "waits.CSV csv f", "waits.docx docx f", "waits.html html f"})

	owner := apptest.Shared(t).NewOrganization(t)
	base, page := owner.NewKnowledgeBase("Handbook"), apptest.FileFields("prices.html", "A seat costs $25<sup>1</sup>.")
	d := owner.AddDocument(base, "ready", page)
	apptest.Shared(t).Query(t, "UPDATE documents SET may_be_misread = true WHERE id = $1", d.ID)
	assert.Contains(t, owner.Document(d).Warning, "may have changed its numbers", "replace it")
	assert.Contains(t, owner.Page("/knowledge-bases/"+base).Body, "may have changed its numbers")
	a := owner.PublishSpec(apptest.Merge(apptest.Spec(), object{"collection_ids": []string{base}}))
	assert.Contains(t, owner.NewKey("agents:run").MCP(a, apptest.NewEra).Call("sluice_search_knowledge",
		`{"query":"seat"}`).Text(), "Check numbers from prices.html against the original")
	assert.Equal(t, "the warning of its replacement", owner.AddDocument(base, "ready", page, object{"replace": true}).Warning, "")
	assert.Equal(t, "the notices after that", owner.SearchKnowledge("seat").Notices, []string{})
}
