package apptest

import (
	"fmt"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

// PeopleMapping maps the tool of NewVendorScene to leads.
var PeopleMapping = Object{
	"arguments": `{"country": search.country, "titles": search.personTitle, "after": cursor, "size": limit}`,
	"records":   "result.people", "next": "result.next",
	"record": `{"name": item.full_name, "url": item.profile, "title": item.headline, ?"company": item.?employer}`,
}

// VendorPerson is a record as the vendor returns it.
func VendorPerson(n int, headline string) Object {
	return Object{"full_name": fmt.Sprintf("Person %d", n), "profile": fmt.Sprintf("https://www.linkedin.com/in/p%d", n), "headline": headline, "email": "marker-mail@example.com"}
}

// AnswerWith runs a call at the test server, and answers with structured content.
func AnswerWith(c *mcpserver.Call, content Object) {
	c.Run()
	c.Result(Encode(Object{"content": []Object{}, "structuredContent": content}))
}

// NewVendorScene sets up a vendor of people. Its first page has two leads among three records, and the test answers its
// second.
func NewVendorScene(t *testing.T, secondPage func(*mcpserver.Call)) *Scene {
	s := &Scene{Owner: Shared(t).NewOrganization(t).GrantCredits(100), Server: mcpserver.New(t, mcpserver.Options{OnCall: func(c *mcpserver.Call) {
		if Decode[struct{ After string }](t, c.Arguments).After != "" {
			secondPage(c)
		} else {
			AnswerWith(c, Object{"people": []Object{VendorPerson(1, "CTO"), VendorPerson(2, "Founder"), VendorPerson(3, "Head of IT")}, "next": "c2"})
		}
	}})}
	s.Bot, s.Connection = s.Owner, s.Owner.Connect("vendor", s.Server.URL)
	s.Owner.Put("/research/sources/linkedin",
		Object{"connection_id": s.Connection.ID, "tool": "write", "mapping": PeopleMapping, "page_size": 3}).Want(200)
	return s
}

// LastPeople answers with a last page, which has a repeated record and a new record.
func LastPeople(c *mcpserver.Call) {
	AnswerWith(c, Object{"people": []Object{VendorPerson(1, "CTO"), VendorPerson(4, "CTO")}, "next": nil})
}
