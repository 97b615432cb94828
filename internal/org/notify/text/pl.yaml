# Written by a language model, to the glossary in api/console/text/pl.yaml.

notify.given_up_body: Sluice napotkał błąd wewnętrzny i porzucił wiadomość. Przyczyna jest w logu workera.
notify.given_up_title: Nie udało się wysłać e-maila lub żądania webhooka
notify.invitation_body: "{{.Caller}} zaprasza Cię do organizacji {{.Organization}} z rolą {{.Role}}. Link działa jeden raz, do {{.Until}}."
notify.invitation_title: Dołącz do organizacji {{.Organization}} w Sluice
notify.mail_expired_body: Sluice przez 7 dni próbował wysłać e-mail i go porzucił. Poproś operatora o sprawdzenie serwera poczty i SLUICE_SMTP_URL.
notify.mail_expired_title: E-maile nie są dostarczane
notify.mail_footer: "Wybierz, jakie e-maile dostajesz: {{.Link}}"
notify.too_many_webhooks: Organizacja osiągnęła limit webhooków ({{.Limit}}). Najpierw coś usuń.
notify.unencodable: Nie udało się zakodować powiadomienia.
notify.webhook_status: "{{.Host}} odpowiedział statusem {{.Status}}."
notify.webhook_unreadable: Nie można odczytać zapisanego adresu webhooka. Dodaj go ponownie.
