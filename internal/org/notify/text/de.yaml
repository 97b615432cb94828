# Written by a language model, to the glossary in api/console/text/de.yaml.

notify.given_up_body: Sluice ist auf einen internen Fehler gestoßen und hat die Nachricht verworfen. Die Ursache steht im Log des Workers.
notify.given_up_title: Eine E-Mail oder Webhook-Anfrage ließ sich nicht senden
notify.invitation_body: "{{.Caller}} lädt Sie mit der Rolle {{.Role}} zu {{.Organization}} ein. Der Link gilt einmal, bis {{.Until}}."
notify.invitation_title: Treten Sie {{.Organization}} in Sluice bei
notify.mail_expired_body: Sluice hat 7 Tage lang versucht, eine E-Mail zu senden, und sie verworfen. Bitten Sie den Betreiber, den Mailserver und SLUICE_SMTP_URL zu prüfen.
notify.mail_expired_title: E-Mails werden nicht zugestellt
notify.mail_footer: "Wählen Sie, welche E-Mails Sie erhalten: {{.Link}}"
notify.too_many_webhooks: Die Organisation hat das Limit von {{.Limit}} Webhooks erreicht. Löschen Sie zuerst einen Eintrag.
notify.unencodable: Die Mitteilung ließ sich nicht kodieren.
notify.webhook_status: "{{.Host}} antwortete mit Status {{.Status}}."
notify.webhook_unreadable: Die gespeicherte Adresse des Webhooks lässt sich nicht lesen. Fügen Sie ihn erneut hinzu.
