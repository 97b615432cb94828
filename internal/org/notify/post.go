package notify

import (
	"bytes"
	"context"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"sluice/internal/client/egress"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
)

// post sends a message to a webhook, and records the result on the webhook. Its error is a sentence that is safe to
// show.
func (s *Service) post(ctx context.Context, hook *db.Webhook, id uuid.UUID, createdAt time.Time, content message) error {
	failure := s.sendRequest(ctx, hook, id, createdAt, content)
	if err := s.db.RecordWebhookTry(ctx, failure, hook.ID); err != nil {
		s.log.WarnContext(ctx, "a webhook's last try could not be stored", "webhook", hook.ID, "error", err)
	}
	if !failure.IsZero() {
		return i18n.NewError(failure)
	}
	return nil
}

// sendRequest makes the HTTP request, and returns the zero message if the webhook accepted it. It returns a message in
// place of an error, because an error could quote the webhook's URL, which may be a credential.
func (s *Service) sendRequest(
	ctx context.Context, hook *db.Webhook, id uuid.UUID, createdAt time.Time, content message,
) (failure i18n.Message) {
	unreadable := i18n.New("notify.webhook_unreadable")
	secret, err := s.openWebhook(hook)
	if err != nil {
		return unreadable
	}
	body, err := rawjson.Marshal(payload(hook, createdAt, content))
	if err != nil {
		return i18n.New("notify.unencodable")
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, secret.URL, bytes.NewReader(body))
	if err != nil {
		return unreadable
	}
	if err := sign(request.Header, secret.Secret, id.String(), body); err != nil {
		return unreadable
	}
	request.Header.Set("Content-Type", "application/json")

	// This copy of the guard's client follows no redirects.
	client := *s.guard.Client(egress.General)
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if err != nil {
		return egress.Explain(err)
	}
	defer response.Body.Close()
	if response.StatusCode < 200 || response.StatusCode > 299 {
		return i18n.New("notify.webhook_status", "Host", hook.Host, "Status", response.StatusCode)
	}
	return i18n.Message{}
}

// sign adds the headers of the Standard Webhooks signature.
func sign(header http.Header, secret, id string, body []byte) error {
	signer, err := webhooks.NewWebhook(secret)
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := signer.Sign(id, now, body)
	if err != nil {
		return err
	}
	header.Set(webhooks.HeaderWebhookID, id)
	header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(webhooks.HeaderWebhookSignature, signature)
	return nil
}

// standardData is the "data" of a request in the standard format.
type standardData struct {
	message
	OrganizationID uuid.UUID `json:"organization_id"`
}

// payload returns a request's body, in the webhook's format.
func payload(hook *db.Webhook, createdAt time.Time, content message) map[string]any {
	if hook.Format == Slack {
		return map[string]any{
			"text":         slackText(content.Title+"\n"+content.Body) + "\n" + content.URL,
			"mrkdwn":       false,
			"unfurl_links": false,
		}
	}
	return map[string]any{
		"type":      content.Kind,
		"timestamp": createdAt.UTC(),
		"data":      standardData{message: content, OrganizationID: hook.OrganizationID},
	}
}

var (
	slackMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "](", "]\u2060(")
	mention     = regexp.MustCompile(`(?i)@(all|channel|everyone|here)\b`)
)

// slackText keeps text from becoming a link or a mention, at Slack and at services that read Slack's format as
// Markdown. U+2060 is an invisible character that breaks up the syntax.
func slackText(text string) string {
	return mention.ReplaceAllString(slackMarkup.Replace(text), "@\u2060$1")
}
