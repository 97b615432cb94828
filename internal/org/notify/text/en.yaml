notify.given_up_body: Sluice met an internal error and dropped the message. The worker's log has the cause.
notify.given_up_title: A mail or a webhook request could not be sent
notify.invitation_body: "{{.Caller}} invites you to {{.Organization}}, with the role {{.Role}}. The link works once, until {{.Until}}."
notify.invitation_title: Join {{.Organization}} on Sluice
notify.mail_expired_body: Sluice tried to send a mail for 7 days and has dropped it. Ask the operator to check the mail server and SLUICE_SMTP_URL.
notify.mail_expired_title: Mail is not being delivered
notify.mail_footer: "Choose which mail you get: {{.Link}}"
notify.too_many_webhooks: The organization is at the limit of {{.Limit}} webhooks. Delete one first.
notify.unencodable: The notification could not be encoded.
notify.webhook_status: "{{.Host}} answered with status {{.Status}}."
notify.webhook_unreadable: The webhook's stored address cannot be read. Add it again.
