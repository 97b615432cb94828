# Written by a language model, to the glossary in api/console/text/de.yaml.

agent.about_revision: Es geht um Revision {{.Revision}} des Entwurfs von {{.Agent}}.
agent.arguments_not_object: Die Argumente müssen ein JSON-Objekt sein.
agent.binding_needs_connection: Eine Einbindung des Kontos der Organisation nennt eine Verbindung, und keine andere tut das.
agent.binding_needs_service: Eine persönliche Einbindung nennt einen Dienst, und keine andere tut das.
agent.caller_lost_access: Der Aufrufer darf diesen Agenten nicht mehr nutzen.
agent.caller_no_person: Der Aufrufer handelt nicht mehr im Namen einer Person.
agent.connection_bound_twice: Die Verbindung {{.Name}} ist zweimal eingebunden.
agent.connection_gone: Diese Verbindung gibt es nicht. Sie wurde möglicherweise gelöscht.
agent.connection_not_shared: Die Verbindung {{.Name}} ist nicht mit Ihnen geteilt. Sie können daher weder mehr Tools erlauben noch weniger Aufrufe zurückhalten.
agent.connection_off: Das Tool {{.Tool}} wird nicht angeboten, solange seine Verbindung deaktiviert ist.
agent.connection_switched_off: Die Verbindung wurde deaktiviert.
agent.connection_unbound: Der Agent bindet die Verbindung nicht mehr ein.
agent.connection_url_changed: Die URL der Verbindung hat sich geändert.
agent.connection_was_deleted: Die Verbindung wurde gelöscht.
agent.draft_changed: Der Entwurf wurde seit Revision {{.Revision}} geändert. Öffnen Sie ihn erneut.
agent.embedding_model: Das ist ein Embedding-Modell, das keinen Agenten ausführen kann.
agent.has_no_model: Dieser Agent hat kein Modell, daher können ihn nur MCP-Clients nutzen. Wählen Sie eines im Entwurf.
agent.held_all: Jeder Aufruf über diese Verbindung braucht eine Freigabe.
agent.held_changed: Dieses Tool ist neu oder geändert, und das hat noch niemand akzeptiert.
agent.held_platform: Dieses Tool ändert etwas in Sluice.
agent.held_read: Bei diesem Agenten fragen Lesezugriffe erst.
agent.held_write: Dieses Tool ist nicht als nur lesend bekannt.
agent.hidden_blocked: Diesen Namen hat ein gesperrtes Tool.
agent.hidden_changed: Es ist neu oder geändert, und das hat noch niemand akzeptiert.
agent.hidden_reserved: Namen, die mit {{.Prefix}} beginnen, sind reserviert.
agent.hidden_taken: Diesen Namen hat schon ein Tool von {{.Name}}.
agent.hidden_unlisted: Der Name gehört vielleicht zu {{.Name}}, dessen Tools noch nicht bekannt sind.
agent.material_gone.collection: Diese Wissensbasis gibt es nicht. Sie wurde möglicherweise gelöscht.
agent.material_gone.context: Diese Kontextdatei gibt es nicht. Sie wurde möglicherweise gelöscht.
agent.material_gone.skill: Diesen Skill gibt es nicht. Sie wurde möglicherweise gelöscht.
agent.name_empty: Geben Sie dem Agenten einen Namen.
agent.no_mere_draft: Dieser Agent wurde veröffentlicht und ist daher kein bloßer Entwurf. Eine Person kann ihn in der Konsole löschen.
agent.no_such_model: Dieses Modell gibt es nicht.
agent.no_such_service: Diesen Dienst gibt es im Katalog nicht, also könnte niemand dort ein Konto verbinden.
agent.no_such_tool: Dieser Agent hat kein Tool namens {{.Tool}}.
agent.no_such_tool_because: Dieser Agent hat kein Tool namens {{.Tool}}. {{.Advice}}
agent.not_published: Dieser Agent hat noch keine veröffentlichte Version. Veröffentlichen Sie ihn zuerst.
agent.not_your_draft: Nur wer einen Entwurf erstellt hat, kann ihn verwerfen.
agent.platform_always_held: Jede Änderung an Sluice selbst braucht eine eigene Freigabe.
agent.platform_bound_twice: Die Plattform ist zweimal eingebunden.
agent.platform_prefix_taken: Der Agent hat eine weitere Einbindung namens platform, sodass sich zwei Server ein Präfix teilen würden. Benennen Sie jene Verbindung um.
agent.prefix_taken: Der Agent hat schon eine Einbindung namens {{.Name}}, zwei Server hätten also dasselbe Präfix. Benennen Sie jene Verbindung um, oder binden Sie nur eine ein.
agent.reads_cannot_wait: Das Lesen einer Ressource oder eines Prompts kann nicht auf Freigabe warten. Halten Sie nur Änderungen zurück, oder schalten Sie beides ab.
agent.service_bound_twice: Das eigene Konto jeder Person bei {{.Service}} ist zweimal eingebunden.
agent.signed_in_again: Das Konto wurde neu angemeldet, seit dieser Beobachtung zugestimmt wurde.
agent.tool_blocked: Das Tool {{.Tool}} ist neu oder geändert und wird erst angeboten, wenn das jemand akzeptiert.
agent.tool_changed: Der Server hat die Definition des Tools geändert.
agent.tool_disallowed: Das Tool ist nicht mehr erlaubt.
agent.tool_withdrawn: Der Server bietet das Tool nicht mehr an.
agent.tools_not_known: Die Tools von {{.Name}} sind noch nicht bekannt. {{.Cause}}
agent.two_without_prefix: Nur eine Einbindung darf ohne Präfix sein.
agent.was_deleted: Der Agent wurde gelöscht.
