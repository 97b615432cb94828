# Written by a language model, to the glossary in api/console/text/pl.yaml.

credit.balance_too_low.call: Koszt tego wywołania w kredytach to {{.Cost}}, a organizacja ma do dyspozycji {{.Left}}. Administrator może przyznać więcej.
credit.balance_too_low.search: Koszt tego wyszukiwania w kredytach może wynieść {{.Cost}}, a organizacja ma do dyspozycji {{.Left}}. Administrator może przyznać więcej.
credit.cap_too_low.call_agent: Koszt tego wywołania w kredytach to {{.Cost}}, a z miesięcznego limitu agenta zostało {{.Left}}. Administrator może go podnieść.
credit.cap_too_low.call_member: Koszt tego wywołania w kredytach to {{.Cost}}, a z miesięcznego limitu członka zostało {{.Left}}. Administrator może go podnieść.
credit.cap_too_low.search_member: Koszt tego wyszukiwania w kredytach może wynieść {{.Cost}}, a z miesięcznego limitu członka zostało {{.Left}}. Administrator może go podnieść.
