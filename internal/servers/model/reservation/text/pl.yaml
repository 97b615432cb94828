# Written by a language model, to the glossary in api/console/text/pl.yaml.

reservation.busy: Resztę budżetu zarezerwowały inne żądania do modeli.
reservation.can_be_raised: Administrator może go podnieść.
reservation.needs: Następne żądanie musi zarezerwować co najmniej {{.Needed}}, a zostało {{.Left}}.
reservation.too_little.agent_month: W miesięcznym budżecie agenta ({{.Amount}}) zostało za mało.
reservation.too_little.agent_run: W budżecie agenta na jeden przebieg ({{.Amount}}) zostało za mało.
reservation.too_little.organization_month: W miesięcznym budżecie organizacji ({{.Amount}}) zostało za mało.
reservation.too_little.organization_run: W budżecie organizacji na jeden przebieg ({{.Amount}}) zostało za mało.
reservation.unconfirmed: Wliczono do niego {{.Amount}} za żądania, których końca Sluice nie zna.
reservation.used_up.agent_month: Miesięczny budżet agenta ({{.Amount}}) został wyczerpany.
reservation.used_up.agent_run: Budżet agenta na jeden przebieg ({{.Amount}}) został wyczerpany.
reservation.used_up.organization_month: Miesięczny budżet organizacji ({{.Amount}}) został wyczerpany.
reservation.used_up.organization_run: Budżet organizacji na jeden przebieg ({{.Amount}}) został wyczerpany.
