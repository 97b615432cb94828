# Written by a language model, to the glossary in api/console/text/de.yaml.

reservation.busy: Andere Anfragen an Modelle haben den Rest des Budgets reserviert.
reservation.can_be_raised: Ein Administrator kann es erhöhen.
reservation.needs: Die nächste Anfrage muss mindestens {{.Needed}} reservieren, und übrig sind {{.Left}}.
reservation.too_little.agent_month: Vom Monatsbudget des Agenten von {{.Amount}} ist zu wenig übrig.
reservation.too_little.agent_run: Vom Budget des Agenten von {{.Amount}} pro Lauf ist zu wenig übrig.
reservation.too_little.organization_month: Vom Monatsbudget der Organisation von {{.Amount}} ist zu wenig übrig.
reservation.too_little.organization_run: Vom Budget der Organisation von {{.Amount}} pro Lauf ist zu wenig übrig.
reservation.unconfirmed: Darin zählen {{.Amount}} für Anfragen, deren Ende Sluice nicht gesehen hat.
reservation.used_up.agent_month: Das Monatsbudget des Agenten von {{.Amount}} ist aufgebraucht.
reservation.used_up.agent_run: Das Budget des Agenten von {{.Amount}} pro Lauf ist aufgebraucht.
reservation.used_up.organization_month: Das Monatsbudget der Organisation von {{.Amount}} ist aufgebraucht.
reservation.used_up.organization_run: Das Budget der Organisation von {{.Amount}} pro Lauf ist aufgebraucht.
