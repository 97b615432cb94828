package api_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestNoStrangerAndNoEndlessRequestTakesRoom(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewOrganization(t).NewScene("none", mcpserver.Options{})
	stranger := s.Owner.Instance.Anonymous(t)
	padding := strings.Repeat("x", 100<<10)

	stranger.Post("/auth/sso/start", object{"padding": padding}).Refused(413, "60 KiB")
	for _, path := range []string{"/oauth/register", "/oauth/token", "/oauth/revoke"} {
		assert.Contains(t, stranger.Send("POST", path, padding).Body, "60 KiB")
	}
	listen := object{"notifications": object{"resourceSubscriptions": []string{padding}}}
	subscription := s.Bot.MCP(s.Agent, apptest.NewEra).LeaveUnread("subscriptions/listen", listen)
	defer subscription.Body.Close()
	assert.Equal(t, "the status of a large subscription", subscription.StatusCode, 413)
}

func TestAStrangersFormIsAnsweredWithoutWaitingForTheSizeThatItAnnounced(t *testing.T) {
	t.Parallel()
	unsent, sender := io.Pipe()
	defer sender.Close()
	body := io.MultiReader(strings.NewReader("body="+strings.Repeat("x", 100<<10)), unsent)
	request, err := http.NewRequestWithContext(t.Context(), "POST", apptest.Shared(t).URL+"/agents/new", body)
	assert.NoError(t, err)
	request.ContentLength = 14 * apptest.Mebibyte
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := apptest.NarrowTransport.RoundTrip(request)
	assert.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, "the status", response.StatusCode, http.StatusSeeOther)
}

func TestAFormOfTooManyDocumentsAddsNone(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	path := "/knowledge-bases/" + owner.NewKnowledgeBase("Handbook") + "/documents"
	files := slices.Repeat([]string{"notes.txt", "Notes."}, 1001)
	assert.Contains(t, owner.Upload(path, "upload", files...).Want(413).Body, "Add fewer files")
	assert.Equal(t, "the documents", len(apptest.As[apptest.List[apptest.Document]](owner.Get(path), 200).Items), 0)
}

func TestAnUploadOfTinyValuesIsRefusedBeforeItIsDecoded(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	base := owner.NewKnowledgeBase("Handbook")
	dense := object{"name": "notes.txt", "content": make([]int, 2000)}
	owner.Post("/knowledge-bases/"+base+"/documents", dense).Refused(400, "too many values")
	overMCP := owner.NewKey("collections:edit").PlatformMCP().Call("add_document",
		apptest.Encode(apptest.Merge(dense, object{"id": base})))
	assert.Contains(t, overMCP.Text(), "too many values")
}
