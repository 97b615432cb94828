# Written by a language model, to the glossary in api/console/text/de.yaml.

credit.balance_too_low.call: Der Preis dieses Aufrufs in Credits ist {{.Cost}}, und die Organisation hat {{.Left}} verfügbar. Ein Administrator kann weitere vergeben.
credit.balance_too_low.search: Der Preis dieser Suche in Credits kann {{.Cost}} erreichen, und die Organisation hat {{.Left}} verfügbar. Ein Administrator kann weitere vergeben.
credit.cap_too_low.call_agent: Der Preis dieses Aufrufs in Credits ist {{.Cost}}, und das Monatslimit des Agenten lässt noch {{.Left}} zu. Ein Administrator kann es erhöhen.
credit.cap_too_low.call_member: Der Preis dieses Aufrufs in Credits ist {{.Cost}}, und das Monatslimit des Mitglieds lässt noch {{.Left}} zu. Ein Administrator kann es erhöhen.
credit.cap_too_low.search_member: Der Preis dieser Suche in Credits kann {{.Cost}} erreichen, und das Monatslimit des Mitglieds lässt noch {{.Left}} zu. Ein Administrator kann es erhöhen.
