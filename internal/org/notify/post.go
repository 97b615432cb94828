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

// post sends a message to a webhook, and records how that went. Its error is a sentence that is safe to show.
func (s *Service) post(ctx context.Context, hook *db.Webhook, id uuid.UUID, at time.Time, m message) error {
	why := s.sendRequest(ctx, hook, id, at, m)
	if err := s.db.RecordWebhookTry(ctx, why, hook.ID); err != nil {
		s.log.WarnContext(ctx, "a webhook's last try could not be stored", "webhook", hook.ID, "error", err)
	}
	if !why.IsZero() {
		return i18n.NewError(why)
	}
	return nil
}

func (s *Service) sendRequest(ctx context.Context, hook *db.Webhook, id uuid.UUID, at time.Time, m message) (failure i18n.Message) {
	unreadable := i18n.New("notify.webhook_unreadable")
	secret, err := s.openWebhook(hook)
	if err != nil {
		return unreadable
	}
	body, err := rawjson.Marshal(payload(hook, at, m))
	if err != nil {
		return i18n.New("notify.unencodable")
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, secret.URL, bytes.NewReader(body))
	if err != nil || sign(request.Header, secret.Secret, id.String(), body) != nil {
		return unreadable
	}
	request.Header.Set("Content-Type", "application/json")
	client := *s.guard.Client(egress.General)
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if err != nil {
		return egress.Explain(err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return i18n.New("notify.webhook_status", "Host", hook.Host, "Status", response.StatusCode)
	}
	return i18n.Message{}
}

func sign(header http.Header, secret, id string, body []byte) error {
	signer, err := webhooks.NewWebhook(secret)
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := signer.Sign(id, now, body)
	header.Set(webhooks.HeaderWebhookID, id)
	header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(webhooks.HeaderWebhookSignature, signature)
	return err
}

func payload(hook *db.Webhook, at time.Time, m message) map[string]any {
	if hook.Format == Slack {
		return map[string]any{"text": slackText(m.Title+"\n"+m.Body) + "\n" + m.URL, "mrkdwn": false, "unfurl_links": false}
	}
	return map[string]any{"type": m.Kind, "timestamp": at.UTC(), "data": struct {
		message
		OrganizationID uuid.UUID `json:"organization_id"`
	}{m, hook.OrganizationID}}
}

var (
	slackMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "](", "]\u2060(")
	mention     = regexp.MustCompile(`(?i)@(all|channel|everyone|here)\b`)
)

// slackText keeps text from becoming a link or a mention, at Slack and at the services that take its format as Markdown.
func slackText(text string) string {
	return mention.ReplaceAllString(slackMarkup.Replace(text), "@\u2060$1")
}
