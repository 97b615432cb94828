# Written by a language model, to the glossary in api/console/text/pl.yaml.

health.provider_down_body: "{{.Cause}} Agenci działają bez jego narzędzi, dopóki nie uda się odnowić tokenu."
health.provider_down_title: "{{.Name}}: dostawca logowania ma awarię"
health.server_back_title: "{{.Name}} znów odpowiada"
health.server_down_body: "{{.Cause}} Do jego powrotu agenci działają bez jego narzędzi."
health.server_down_title: "{{.Name}} nie odpowiada"
health.still_refuses: Odmawia dostępu, więc połączenie nadal wymaga autoryzacji.
health.usable_again_title: "{{.Name}}: połączenie znów działa"
health.was_down: Awaria trwała {{.Span}}.
health.was_missing: Agenci działali bez jego narzędzi przez {{.Span}}.
