# The console's texts in German, written by a language model. The keys are en.yaml's, in its order.
# The reader is "Sie". Buttons are infinitives. Plurals: one and other.
#
# agent        Agent            draft       Entwurf         rule             Regel
# allowance    Erlaubnis        endpoint    Endpunkt        run              Lauf
# approval     Freigabe         health      Zustand         scope            Scope
# approvers    Freigebende      hold        zurückhalten    sealed           verschlüsselt
# binding      Einbindung       key         Schlüssel       service          Dienst
# call         Aufruf           outage      Ausfall         service account  Dienstkonto
# caller       Aufrufer         policy      Richtlinie      settle           klären
# cap          Limit            provider    Anbieter        share            teilen
# connection   Verbindung       read-only   nur lesend      sign-in          Anmeldung
# consent      Zustimmung       reject      ablehnen        tool             Tool
# credential   Zugangsdaten     revoke      widerrufen      watch            Beobachtung
# notification Mitteilung       research    Recherche       source           Quelle

# The languages, each in itself, and how this one writes dates (as layouts of Go's package time) and amounts

language.de: Deutsch
language.en: English
language.pl: Polski

format.day: "02.01.2006"
format.dollars: "{{.Amount}} $"
format.moment: "02.01.2006, 15:04 MST"
format.percent: "{{.Number}} %"

# Shared components and the frame

ui.actions: Aktionen
ui.cancel: Abbrechen
ui.copied: Kopiert
ui.copy: Kopieren
ui.pages: Seiten
ui.peak: "Spitze: {{.Amount}}"
ui.sections: Bereiche

layout.access: Zugriff
layout.build: Aufbau
layout.menu: Menü
layout.navigation: Hauptmenü
layout.organization: Organisation
layout.sign_in: In einem neuen Tab erneut anmelden
layout.sign_out: Abmelden
layout.signed_out: Sie wurden abgemeldet, daher ist diese Seite nicht aktuell.
layout.skip: Zum Inhalt springen
layout.theme: Farbschema
layout.unreachable: Diese Seite ist vielleicht veraltet. Neuer Versuch läuft…

theme.dark: Dunkel
theme.light: Hell
theme.system: Wie im System

paging.newest: Neueste
paging.next: Weiter
paging.older: Ältere
paging.previous: Zurück

tab.overview: Übersicht
tab.settings: Einstellungen

action.done: Fertig
action.remove: Entfernen
action.revoke: Widerrufen
action.save: Speichern

field.agent: Agent
field.began: Beginn
field.caller: Angefragt von
field.email: E-Mail-Adresse
field.expires: Ablauf
field.instructions: Anweisungen
field.name: Name
field.new_password: Neues Passwort
field.new_password_hint: Mindestens {{.Length}} Zeichen.
field.organization_name: Name der Organisation
field.password: Passwort
field.role: Rolle
field.scopes: Scopes
field.status: Status
field.time: Zeit

# Confirmations of a change

done.agent_created: Agent erstellt.
done.agent_deleted: Agent gelöscht.
done.allowance_revoked: Die Erlaubnis ist beendet. Der nächste Aufruf wartet auf Freigabe.
done.bound: Zum Entwurf hinzugefügt.
done.changes_accepted: Die Änderungen wurden akzeptiert.
done.client_deleted: OAuth-Client gelöscht.
done.client_disconnected: Client getrennt.
done.connected: Server verbunden.
done.connected_and_bound: Verbunden und zum Entwurf hinzugefügt.
done.connection_deleted: Verbindung gelöscht.
done.conversation_deleted: Die Unterhaltung wurde gelöscht.
done.credits_granted: Die Credits wurden gutgeschrieben.
done.decided: Ihre Entscheidungen wurden gespeichert.
done.deleted: Gelöscht.
done.disabled: Verbindung deaktiviert.
done.draft_saved: Entwurf gespeichert.
done.enabled: Verbindung aktiviert.
done.group_created: Gruppe erstellt.
done.group_deleted: Gruppe gelöscht.
done.invitation_revoked: Einladung widerrufen.
done.joined: Sie sind jetzt Mitglied.
done.key_revoked: Schlüssel widerrufen.
done.made_main: Dies ist jetzt Ihr Hauptkonto.
done.member_removed: Mitglied entfernt.
done.model_deleted: Das Modell wurde gelöscht.
done.model_tested: Das Modell hat geantwortet.
done.password_changed: Passwort geändert.
done.published: Veröffentlicht. Clients erhalten ab jetzt diese Version.
done.role_changed: Rolle geändert.
done.rolled_back: Version wiederhergestellt.
done.routine_deleted: Gelöscht. Es gibt keine weiteren Läufe.
done.saved: Gespeichert.
done.search_cancelled: Die Suche wurde abgebrochen.
done.service_account_created: Dienstkonto erstellt. Geben Sie ihm jetzt einen Schlüssel.
done.service_added: Dienst hinzugefügt.
done.service_deleted: Dienst gelöscht.
done.set_up: Sluice ist eingerichtet.
done.signed_out: Sie sind abgemeldet.
done.source_removed: Quelle gelöscht.
done.switched: Organisation gewechselt.
done.tested: Der Server antwortet.
done.uploaded: Hochgeladen. Jedes Dokument ist auffindbar, sobald es gelesen wurde.
done.webhook_deleted: Webhook gelöscht.
done.webhook_tested: Der Webhook hat den Test angenommen.

# Errors

error.form_too_large: Das Formular überschreitet das Limit von 1 MiB.
error.form_unreadable: Das Formular ist nicht lesbar. Gehen Sie zurück und senden Sie es erneut.
error.home: Zur Startseite
error.no_such_page: Unter dieser Adresse gibt es keine Seite.

error_title.conflict: Das hat sich inzwischen geändert
error_title.forbidden: Ihre Rolle erlaubt das nicht
error_title.internal: Etwas ist schiefgelaufen
error_title.invalid_input: Die Anfrage ist ungültig
error_title.not_found: Hier ist nichts
error_title.rate_limited: Zu viele Anfragen
error_title.too_large: Das ist zu groß
error_title.unauthenticated: Sie sind nicht angemeldet
error_title.unavailable: Sluice ist nicht verfügbar

# Getting in

sign_in.forgotten: Passwort vergessen? Ein Administrator kann Ihnen einen Link zum Zurücksetzen geben.
sign_in.lead: Geben Sie Ihre E-Mail-Adresse und Ihr Passwort ein.
sign_in.submit: Anmelden
sign_in.title: Bei Sluice anmelden

setup.lead: Erstellen Sie Ihre Organisation und ihren ersten Inhaber. Dieser Link gilt nur einmal.
setup.submit: Organisation erstellen
setup.title: Sluice einrichten

invitation.existing_password: Ihr Sluice-Passwort
invitation.lead: Sie sind mit der Rolle {{.Role}} eingeladen.
invitation.new_password: Passwort wählen
invitation.submit: Einladung annehmen
invitation.title: "{{.Organization}} beitreten"

reset.lead: Sie werden überall sonst abgemeldet, und Ihre MCP-Clients werden getrennt.
reset.submit: Passwort festlegen
reset.title: Neues Passwort wählen

sso.continue: Weiter mit Single Sign-on
sso.lead: Verwenden Sie das Konto Ihrer Organisation.
sso.link: Verknüpfen und anmelden
sso.link_effect: Danach melden Sie sich per Single Sign-on an. Das Passwort gilt nicht mehr, ebenso wenig Ihre anderen Sitzungen, Ihre MCP-Clients und Ihre API-Schlüssel mit dem Scope accounts:use.
sso.link_help: Vergessen oder nie eines gewählt? Ein Administrator kann Ihnen einen Link zum Zurücksetzen geben.
sso.link_lead: In Sluice gibt es ein Konto mit Ihrer Adresse. Geben Sie einmal dessen Passwort ein, um zu zeigen, dass es Ihnen gehört.
sso.link_title: Konto verknüpfen
sso.or: oder mit Passwort

# Approvals

approvals.approve_chosen: Auswahl freigeben
approvals.choose: "{{.Tool}} auswählen"
approvals.clear: Erledigte ausblenden
approvals.count:
  one: "{{.Count}} Aufruf wartet"
  other: "{{.Count}} Aufrufe warten"
approvals.empty: Nichts wartet
approvals.empty_hint: Braucht der Aufruf eines Agenten eine Freigabe, erscheint er hier und wartet auf eine Entscheidung.
approvals.lead: Aufrufe, die auf eine Entscheidung warten, älteste zuerst.
approvals.lead_own: Aufrufe, die auf Ihre Entscheidung warten, älteste zuerst.
approvals.none_chosen: Wählen Sie zuerst die Aufrufe aus.
approvals.reject_chosen: Auswahl ablehnen
approvals.review: Prüfen
approvals.some_refused:
  one: Über {{.Count}} Aufruf wurde nicht entschieden.
  other: "Über {{.Count}} Aufrufe wurde nicht entschieden. Der erste:"
approvals.ticked: "Ausgewählt:"
approvals.title: Freigaben
approvals.too_large: Die Argumente sind lang. Öffnen Sie den Aufruf, um sie zu lesen und zu entscheiden.
approvals.unanswered: Sluice hat das nicht bestätigt. Falls der Aufruf noch wartet, versuchen Sie es erneut.
approvals.waiting: Wartend

approval.account: Konto
approval.allow_for: Dieses Tool, für {{.Span}}
approval.approve: Freigeben
approval.approved_by: Bisher freigegeben von {{.Names}}.
approval.arguments: Argumente
approval.as_you: in Ihrem Namen, im Rahmen Ihrer Rolle
approval.back: Zurück zur Liste
approval.covers: Umfang der Freigabe
approval.decided_by: Entschieden von {{.Name}}
approval.description: Beschreibung des Tools laut Server
approval.details: Details
approval.hidden_characters:
  one: Die Argumente enthalten ein Zeichen, das unsichtbar ist oder die Darstellung von Text verändert. Es wird als Code gezeigt.
  other: Die Argumente enthalten {{.Count}} Zeichen, die unsichtbar sind oder die Darstellung von Text verändern. Jedes wird als Code gezeigt.
approval.identical: Ein identischer Aufruf wurde in den letzten 24 Stunden ausgeführt.
approval.identical_hint: "Die Freigabe führt ihn erneut aus. Zuletzt:"
approval.stopped_waiting: Der Aufrufer wartet nicht mehr.
approval.stopped_waiting_hint: "Die Freigabe sendet den Aufruf trotzdem, aber vielleicht liest niemand sein Ergebnis. Die Verbindung brach ab:"
approval.missing: Diese Freigabe gibt es nicht, oder Sie dürfen nicht darüber entscheiden. Wenn Sie mehreren Organisationen angehören, wechseln Sie auf Ihrer Kontoseite zur richtigen.
approval.missing_votes:
  one: Es fehlt noch {{.Count}} Freigabe.
  other: Es fehlen noch {{.Count}} Freigaben.
approval.note: Notiz für den Agenten
approval.note_hint: "Bei Ablehnung: Nennen Sie den Grund"
approval.only_this: Nur dieser Aufruf
approval.own_account: Ihr eigenes Konto
approval.reason: Warum er wartet
approval.reject: Ablehnen
approval.restored: Dieser Aufruf wurde vielleicht schon ausgeführt.
approval.restored_hint: Er wartete in einer Sicherung, die wiederhergestellt wurde, und kann seitdem freigegeben und gesendet worden sein. Prüfen Sie das am Server, bevor Sie ihn freigeben.
approval.sent_before: Dieser Aufruf wurde schon gesendet und hat möglicherweise gewirkt. Die Freigabe sendet ihn erneut.
approval.settled_by: Geklärt von {{.Name}}
approval.title: Freigabeanfrage

outcome.awaiting_approval: Dieser Aufruf wartet auf die Entscheidung einer anderen Person.
outcome.cancelled: Abgebrochen. Der Aufruf wurde nicht ausgeführt.
outcome.expired: Abgelaufen. Niemand hat rechtzeitig entschieden, daher wurde der Aufruf nicht ausgeführt.
outcome.failed: Der Aufruf ist fehlgeschlagen.
outcome.outcome_unknown: Der Aufruf wurde gesendet, aber sein Ausgang ist unbekannt. Sehen Sie auf dem Server nach, bevor Sie ihn wiederholen.
outcome.rejected: Abgelehnt. Der Aufruf wurde nicht ausgeführt.
outcome.running: Der Aufruf läuft.
outcome.succeeded: Der Aufruf war erfolgreich.

call_status.awaiting_approval: Wartet auf Freigabe
call_status.cancelled: Abgebrochen
call_status.expired: Abgelaufen
call_status.failed: Fehlgeschlagen
call_status.outcome_unknown: Ausgang unbekannt
call_status.rejected: Abgelehnt
call_status.running: Läuft
call_status.succeeded: Erfolgreich

# Connections

connections.count:
  one: "{{.Count}} Server"
  other: "{{.Count}} Server"
connections.lead: Die entfernten Server, von denen Agenten ihre Tools beziehen.
connections.server: Server
connections.title: MCP-Server

side.organization: Organisation
side.personal: Eigene

side_empty.organization: Kein Server ist verbunden
side_empty.personal: Sie haben keine eigenen Konten

side_empty_hint.organization: Verbinden Sie einen entfernten MCP-Server über seine URL oder aus dem Katalog. Sluice verwahrt die Zugangsdaten, und Agenten erhalten nur die Tools, die Sie erlauben.
side_empty_hint.personal: Manche Agenten handeln im Namen der Person, die mit ihnen spricht. Verbinden Sie Ihr eigenes Konto bei einem Dienst, dann nutzen sie es für Sie und für niemanden sonst.

import.again: Weitere Datei importieren
import.bridge: Bridge für einen stdio-Server
import.choose_one: Sie haben eine Datei gewählt und Text eingefügt. Geben Sie nur eines von beiden an.
import.dry_run: Nur zeigen, was geschehen würde
import.dry_run_hint: Nichts wird verbunden oder kontaktiert.
import.entry: In der Datei
import.file: Oder Inhalt einfügen
import.file_hint: Kommentare und nachgestellte Kommas sind erlaubt. Tokens und Header werden verschlüsselt, der Rest der Datei wird nicht gespeichert.
import.lead: Verbinden Sie die entfernten Server aus der mcp.json von Claude, Cursor oder VS Code als Konten der Organisation. Bereits verbundene Server bleiben unverändert.
import.link: Importieren
import.outcome: Ergebnis
import.retype: Geheimnisse werden nie an den Browser zurückgesendet. Wählen Sie die Datei erneut oder fügen Sie sie erneut ein.
import.submit: Server importieren
import.title: Aus einem Client importieren
import.upload: Datei
import.values: Werte für die Platzhalter
import.values_hint: Optional. Einer pro Zeile, als NAME=Wert für ${NAME}, ${env:NAME} oder ${input:NAME}.
import.values_line: Zeile {{.Line}} hat nicht die Form NAME=Wert.
import_outcome.connected: Verbunden
import_outcome.exists: Bereits verbunden
import_outcome.failed: Fehlgeschlagen
import_outcome.planned: Würde verbunden
import_outcome.skipped: Übersprungen

connect.address_and_name: Adresse und Name
connect.headers: Eigene Header
connect.headers_hint: "Optional. Einer pro Zeile, als Name: Wert. Sie werden wie das Token verschlüsselt."
connect.label: Bezeichnung
connect.label_hint: Erscheint bei einer Freigabe. Ab dem zweiten Konto bei einem Dienst erforderlich.
connect.masked_url_hint: "*** verbirgt einen Teil, der ein Schlüssel sein kann. Lassen Sie die URL unverändert, um diesen Schlüssel zu verwenden."
connect.mirrored: Niemand hat diesen Server geprüft. Er steht in der Registry als {{.Key}}, und Ihre Eingaben gehen an {{.URL}}.
connect.more: Weitere Header senden
connect.name: Name
connect.name_hint: Das Präfix der Tools, aus Kleinbuchstaben, Ziffern und Bindestrichen.
connect.narrow: Nutzung einschränken
connect.no_service: Keiner
connect.optional_header: Optional. Wird verschlüsselt und im Header {{.Header}} gesendet.
connect.personal: Mein eigenes Konto
connect.personal_hint: Wird nur für Sie genutzt, von Agenten, die im Namen der jeweiligen Person handeln.
connect.required_header: Erforderlich, wenn Sie sich nicht anmelden. Wird verschlüsselt und im Header {{.Header}} gesendet.
connect.retype: Geheimnisse werden nie an den Browser zurückgesendet. Geben Sie Token, Secret oder Header erneut ein.
connect.secret_in_host: Dieser Wert wird Teil des Hostnamens, der auf Freigabekarten und in Protokollen steht.
connect.self_hosted_hint: Dieser Dienst hat keine feste Adresse. Geben Sie die Ihres Servers ein.
connect.service: Dienst
connect.service_hint: Der Dienst, zu dem das Konto gehört. Agenten finden Ihre eigenen Konten über den Dienst.
connect.service_title: "{{.Name}} verbinden"
connect.shared: Ein gemeinsames Konto
connect.shared_hint: Einmal eingerichtet und für alle gleich, die einen Agenten nutzen, der es einbindet.
connect.sign_in: Mit OAuth anmelden
connect.sign_in_hint: Sie stimmen beim Anbieter zu, und Sluice erneuert die Anmeldung.
connect.submit: Verbinden
connect.title: Server verbinden
connect.token: Bearer-Token
connect.token_and_sign_in: Sie haben ein Token eingegeben und die Anmeldung gewählt. Wählen Sie eines von beiden.
connect.token_hint: Optional. Es wird verschlüsselt und nie wieder angezeigt.
connect.url: Server-URL
connect.url_hint: Streamable HTTP oder SSE. Sluice erkennt das selbst.
connect.whose: Wessen Konto
connect.with_token: Ein Token oder nichts
connect.with_token_hint: Für einen Server, der einen API-Schlüssel verlangt oder allen offensteht.

probe.needs_client: Dieser Server bietet eine Anmeldung, aber nur mit einem Client, den Sie bei seinem Anbieter anlegen.
probe.no_sign_in: Dieser Server bietet keine Anmeldung. Vielleicht verlangt er ein Token oder gar nichts.
probe.registers: Dieser Server bietet eine Anmeldung. „Verbinden“ führt Sie zu seinem Anbieter.

connection.allowed_lead: Kein Agent erreicht ein Tool, das hier fehlt. Jeder Agent kann die Liste weiter einschränken.
connection.check_failed: Die letzte Prüfung ist fehlgeschlagen.
connection.checked: Zuletzt geprüft
connection.credential: Zugangsdaten
connection.disabled: Deaktiviert
connection.disabled_notice: Diese Verbindung ist deaktiviert. Ihre Zugangsdaten bleiben erhalten, und kein Agent kann sie nutzen.
connection.draft_only: Nur im Entwurf
connection.enable: Aktivieren
connection.main: Hauptkonto
connection.make_main: Als Hauptkonto festlegen
connection.masked_url: "*** verbirgt einen Teil, der ein Schlüssel sein kann. Ihn sehen nur Administratoren und wer die URL eingegeben hat."
connection.no_service: Dieses Konto gehört zu keinem Dienst im Katalog, daher erreicht es kein Agent.
connection.open_settings: Einstellungen öffnen
connection.test: Testen
connection.tools_hint: Wie vom Server bei der letzten erfolgreichen Prüfung gemeldet. „Nur lesend“ ist seine eigene Angabe.
connection.transport: Transport
connection.unchecked: Nicht geprüft
connection.unused: Kein Agent nutzt diesen Server.
connection.used_by: Genutzt von

connection_status.error: Gestört
connection_status.needs_authorization: Autorisierung nötig
connection_status.ok: Verbunden

auth_type.bearer: Bearer-Token
auth_type.headers: Eigene Header
auth_type.none: Keine
auth_type.oauth: OAuth-Anmeldung

transport.sse: SSE
transport.streamable: Streamable HTTP
transport.streamable-legacy: Streamable HTTP (2025)

settings.affected:
  one: "{{.Count}} Agent verliert ihre Tools:"
  other: "{{.Count}} Agenten verlieren ihre Tools:"
settings.delete: Verbindung löschen
settings.delete_effect: Die Zugangsdaten werden gelöscht, eine Anmeldung wird beim Anbieter widerrufen, und kein wartender Aufruf wird ausgeführt. Das lässt sich nicht rückgängig machen.
settings.delete_hint: Löscht die Zugangsdaten und entzieht allen Agenten die Tools.
settings.delete_question: "{{.Name}} löschen?"
settings.disable: Verbindung deaktivieren
settings.disable_effect: Kein Aufruf geht an diesen Server, bis Sie ihn wieder aktivieren. Ein wartender Aufruf, der inzwischen freigegeben wird, wird abgebrochen.
settings.disable_hint: Stoppt alle Aufrufe und behält die Zugangsdaten.
settings.disable_question: "{{.Name}} deaktivieren?"
settings.headers_hint: "Gespeichert: {{.Names}}. Lassen Sie das Feld leer, um sie zu behalten, oder geben Sie alle neu ein, als Name: Wert."
settings.instructions: Anweisungen des Servers weitergeben
settings.instructions_hint: Das Modell liest sie wie die des Agenten. Tun Sie das nur bei einem Server, dem Sie vertrauen.
settings.remove_headers: Gespeicherte Header entfernen
settings.remove_token: Gespeichertes Token entfernen
settings.sign_out: Anmeldung entfernen und beim Anbieter widerrufen
settings.timeout: Zeitlimit für einen Aufruf
settings.timeout_hint: In Sekunden.
settings.token_hint: Ein Token ist gespeichert. Lassen Sie das Feld leer, um es zu behalten.
settings.token_replaces_sign_in: Lassen Sie das Feld leer, um angemeldet zu bleiben. Ein Token ersetzt die Anmeldung.
settings.url_hint: Eine neue URL verwirft Token, Header und Anmeldung. Eine Änderung der URL oder der Zugangsdaten bricht die wartenden Aufrufe ab.
settings.use_oauth: Stattdessen mit OAuth anmelden

rename_hint.organization: Das Präfix der Tools. Eine Änderung benennt sie in allen Agenten um.
rename_hint.personal: Nur für Sie. Die Tools erhalten ihr Präfix vom Dienst.

calls.empty: Noch keine Aufrufe
calls.empty_hint: Jeder Aufruf eines Agenten an diesen Server steht hier, ohne Argumente und Ergebnis.
calls.title: Aufrufe
calls.tool: Tool

tools.all: Alle Tools
tools.all_hint: Auch solche, die der Server später hinzufügt.
tools.allowed: Erlaubte Tools
tools.count:
  one: "{{.Count}} Tool"
  other: "{{.Count}} Tools"
tools.count_of:
  one: "{{.Allowed}} von {{.Count}} Tool"
  other: "{{.Allowed}} von {{.Count}} Tools"
tools.none: Keine Tools vorhanden
tools.none_hint: Die Tools eines Servers erscheinen, sobald ein Test der Verbindung gelingt.
tools.not_allowed: Nicht erlaubt
tools.not_offered: Früher gewählt, derzeit nicht angeboten.
tools.read_only: Nur lesend
tools.some: Nur ausgewählte Tools
tools.some_hint: Ein neues Tool bleibt außen vor, bis Sie es auswählen.
tools.title: Tools

# Signing in to a server

authorize.continue: Weiter zu {{.Host}}
authorize.effect: Sie werden zu dem Anbieter geleitet, den {{.Host}} nennt. Die bisherigen Zugangsdaten gelten, bis Sie zurück sind. Danach werden Aufrufe abgebrochen, die damit auf Freigabe warten.
authorize.leaving: Weiterleitung zum Anbieter
authorize.missing: Diese Verbindung gibt es nicht, oder Sie dürfen sie nicht autorisieren. Wenn Sie mehreren Organisationen angehören, wechseln Sie auf Ihrer Kontoseite zur richtigen.
authorize.submit: Autorisieren
authorize.title: "{{.Name}} autorisieren"
authorize.wanted: "Der Server verlangt: {{.Scopes}}."

authorize_lead.organization: Alle, die einen Agenten mit dieser Verbindung nutzen, handeln über das Konto, mit dem Sie sich anmelden. Verwenden Sie eines, das die Organisation kontrolliert.
authorize_lead.personal: Agenten nutzen dieses Konto für Sie und für niemanden sonst.

client_form.callback: Callback-URL
client_form.callback_hint: Legen Sie beim Anbieter einen Client mit genau dieser Weiterleitungs-URL an.
client_form.id: Client-ID
client_form.own: Eigener Client
client_form.secret: Client-Secret
client_form.secret_hint: Bei einem öffentlichen Client leer lassen.
client_form.unattended: Ohne Anmeldung einer Person
client_form.unattended_hint: Nutzt den eigenen Zugriff des Clients (Client Credentials). Nur für ein gemeinsames Konto.

provider.anthropic: Anthropic
provider.omit_resource: Parameter resource weglassen
provider.omit_resource_hint: Für einen Anbieter, der ihn ablehnt. Microsoft Entra wird auch so erkannt.
provider.openai: OpenAI-kompatibel
provider.scope_on_refresh: Scopes bei jeder Erneuerung senden
provider.scope_on_refresh_hint: Für einen Anbieter, der sie erneut verlangt.
provider.scopes_hint: Durch Leerzeichen getrennt. Leer lassen, um die vom Server genannten anzufordern.
provider.settings: Anbietereinstellungen

sign_in_outcome.bad: Die Anmeldung ist fehlgeschlagen.
sign_in_outcome.good: Angemeldet. Der Server antwortet.
sign_in_outcome.info: Anmeldung wird abgeschlossen …
sign_in_outcome.warning: Angemeldet, aber die erste Prüfung des Servers ist fehlgeschlagen.

grant.again: Erneut autorisieren
grant.authorizer_left: "{{.Email}} hat diese Verbindung autorisiert und die Organisation verlassen. Sie funktioniert, bis der Anbieter den Zugriff dieser Person beendet. Autorisieren Sie sie erneut mit einem Konto, das die Organisation kontrolliert."
grant.authorizer_left_badge: Von Ex-Mitglied autorisiert
grant.by: Autorisiert von
grant.hint: Sluice erneuert das Token, sofern der Anbieter das zulässt.
grant.provider: Anbieter
grant.retrying: Sluice versucht es erneut. {{.Reason}}
grant.title: Anmeldung
grant.unattended: Der Client selbst

# The catalog

catalog.accounts: Verbindungen anzeigen
catalog.all: Alle
catalog.browse: Katalog durchsuchen
catalog.category: Kategorie
catalog.configure: Konfigurieren
catalog.connected: Verbunden
catalog.empty: Kein Dienst passt
catalog.empty_hint: Jeder andere Server lässt sich über seine URL verbinden.
catalog.find: Dienst suchen
catalog.search: Suchen
catalog.self_hosted: Selbst gehostet
catalog.show: Anzeigen
catalog.title: Katalog

source.curated: Kuratiert
source.custom: Individuell
source.organization: Hier hinzugefügt
source.registry: Registry

check.failed: "Bei der Prüfung: {{.Outcome}}"
check.no_sign_in: Bot bei der Prüfung keine Anmeldung
check.passed: Geprüft
check.tools:
  one: "{{.Count}} Tool, {{.ReadOnly}} nur lesend"
  other: "{{.Count}} Tools, {{.ReadOnly}} nur lesend"

check_outcome.broken: Defekt
check_outcome.busy: Ausgelastet
check_outcome.duplicate: Duplikat
check_outcome.open: Offen
check_outcome.refused: Abgewiesen
check_outcome.sign_in: Anmeldung
check_outcome.token: Token
check_outcome.unreachable: Nicht erreichbar

upkeep.check: Katalogprüfung
upkeep.check_effect: Sluice kontaktiert jeden Server, ohne Zugangsdaten. Gespiegelte Server, die nicht antworten, werden in keiner Organisation mehr angeboten.
upkeep.check_hint: Ermittelt, welche Server antworten und wie sie Zugang gewähren. Läuft nur auf Ihren Wunsch.
upkeep.check_question: Katalog prüfen?
upkeep.checked: Geprüft
upkeep.mirror: Registry-Spiegel
upkeep.mirror_hint: Die entfernten Server einer MCP-Registry, aufgeführt nach den kuratierten. Ist SLUICE_REGISTRY_URL gesetzt, wird stündlich synchronisiert.
upkeep.mirrored: Gespiegelte Server
upkeep.never_checked: Der Katalog wurde noch nie geprüft.
upkeep.never_synced: Es wurde noch keine Registry synchronisiert.
upkeep.of: "{{.Done}} von {{.Total}}"
upkeep.records: Gelesene Datensätze
upkeep.removed: Entfernte Server
upkeep.skipped: Fehlerhafte Datensätze
upkeep.skipped_record: Datensatz
upkeep.skipped_why: Grund des Überspringens
upkeep.start_check: Prüfung starten
upkeep.superseded: Ältere Versionen
upkeep.sync: Jetzt synchronisieren
upkeep.title: Abgleich und Prüfung
upkeep.which: Einträge
upkeep.withdrawn: Gelöscht oder abgekündigt
upkeep.without_remote: Ohne HTTPS-Adresse

category.business: Business
category.communication: Kommunikation
category.data: Daten
category.development: Entwicklung
category.google-cloud: Google Cloud
category.google-workspace: Google Workspace
category.marketing: Marketing
category.observability: Observability
category.other: Sonstiges
category.productivity: Produktivität
category.project-management: Projektmanagement

service_auth.none: Offen
service_auth.oauth: Anmeldung
service_auth.token: Token

service.add: Dienst hinzufügen
service.delete: Dienst löschen
service.delete_effect: Sein OAuth-Client wird mitgelöscht, was die damit erfolgten Anmeldungen beendet. Andere Verbindungen bleiben, und Agenten, die ihn einbinden, lassen sich nicht erneut veröffentlichen.
service.delete_hint: Entfernt ihn aus dem Katalog.
service.description: Beschreibung
service.key: Kennung
service.key_hint: Das Präfix der Tools, aus Kleinbuchstaben, Ziffern und Bindestrichen. Es lässt sich nicht ändern.
service.lead: Mitglieder können eigene Konten bei einem Dienst im Katalog verbinden, und Agenten können darüber handeln.
service.new: Dienst hinzufügen
service.new_url_hint: Eine neue URL löscht den OAuth-Client. Verbindungen behalten ihre bisherige URL.
service.url_hint: Sie wird verschlüsselt. Jedes Mitglied kann sich mit ihr verbinden, Pfad und Query sehen nur Administratoren.

stored_client.delete: Client löschen
stored_client.delete_hint: Beendet jede damit erfolgte Anmeldung.
stored_client.delete_question: OAuth-Client für {{.Name}} löschen?
stored_client.effect: Ersetzen oder Löschen beendet jede damit erfolgte Anmeldung, bis die jeweilige Person erneut autorisiert.
stored_client.lead: Hinterlegen Sie einen für die ganze Organisation, dann genügt Mitgliedern ein Klick auf „Verbinden“.
stored_client.save: Client speichern
stored_client.stored: Der Client {{.ID}} ist hinterlegt.
stored_client.title: OAuth-Client

# Health

health.cause: Ursache
health.chart: Verfügbarkeit {{.Uptime}}, Latenz {{.Latency}}
health.chart_hint: Jeder Balken ist eine Stunde. Je höher ein grüner, desto langsamer antwortete der Server. Rot bedeutet einen Ausfall.
health.down: Ausgefallen
health.down_for: Ausgefallen seit {{.Span}}
health.empty: Noch nichts zu überwachen
health.empty_hint: Jede Verbindung der Organisation wird regelmäßig geprüft. Verfügbarkeit und Latenz erscheinen hier.
health.lasted: Dauer
health.latency: Latenz
health.milliseconds: "{{.Number}} ms"
health.no_outages: Dieser Server hatte keinen Ausfall.
health.now: jetzt
health.ongoing: Dauert an
health.outages: Ausfälle
health.provider_down: Anbieter ausgefallen
health.swept: Letzte planmäßige Prüfung
health.title: Zustand
health.two_days: Letzte 48 Stunden
health.unchecked: Keine Prüfung
health.uptime: Verfügbarkeit
health.week: Letzte 7 Tage

outage_cause.credential: Die Zugangsdaten
outage_cause.provider: Der Anmeldeanbieter
outage_cause.server: Der Server

span.hours: "{{.Number}} Std. {{.Minutes}} Min."
span.minutes: "{{.Number}} Min."
span.seconds: "{{.Number}} s"

# Notifications

notifications.empty: Keine Neuigkeiten
notifications.empty_hint: Hier erscheinen Aufrufe, die auf Sie warten, ausgefallene Server und abgelaufene Anmeldungen.
notifications.lead: Was Sie betrifft und wie Sie davon erfahren.
notifications.mark_read: Als gelesen markieren
notifications.no_mail: Diese Installation hat keinen Mailserver, daher werden keine E-Mails gesendet. Der Betreiber kann SLUICE_SMTP_URL setzen.
notifications.only_here: Weder E-Mail noch ein Webhook ist eingerichtet. Von einem wartenden Aufruf oder einem Ausfall erfährt also nur, wer Sluice öffnet.
notifications.title: Mitteilungen
notifications.unread: Neu
notifications.yours: Ihre

channel.email: Per E-Mail
channel.in_app: In Sluice

kind.approval_reminder: Eine Freigabeanfrage läuft bald ab
kind.approval_requested: Ein Aufruf wartet auf Freigabe
kind.authorization_needed: Eine Verbindung muss autorisiert werden
kind.authorizer_left: Wer eine Verbindung autorisiert hat, ist ausgeschieden
kind.call_ended: Ein zurückgehaltener Aufruf ist beendet
kind.mcp_server_down: Ein Server antwortet nicht
kind.mcp_server_recovered: Ein Server antwortet wieder
kind.pipeline_approval: Eine Pipeline wartet auf Freigabe
kind.pipeline_failed: Eine Pipeline ist fehlgeschlagen oder wurde gestoppt
kind.pipeline_leads: Eine Pipeline hat neue Leads
kind.routine_disabled: Eine Routine oder Beobachtung wurde gestoppt
kind.routine_failed: Eine Routine oder Beobachtung ist fehlgeschlagen
kind.tools_changed: Die Tools eines Servers haben sich geändert
kind.watch_report: Eine Beobachtung hat einen Bericht

kind_hint.approval_reminder: Einmal für jeden Aufruf, der noch auf Sie wartet.
kind_hint.approval_requested: Für jeden Aufruf, über den Sie entscheiden dürfen.
kind_hint.authorization_needed: Für Administratoren und die Person, die die Verbindung angelegt hat, einmal, bis sie wieder funktioniert. Auch wenn ein Lauf auf Ihr Konto wartet.
kind_hint.authorizer_left: Für Administratoren, wenn eine gemeinsame Anmeldung von einem ehemaligen Mitglied abhängt.
kind_hint.call_ended: Für einen Ihrer Aufrufe, auf den der Aufrufer nicht mehr gewartet hat.
kind_hint.mcp_server_down: Für Administratoren und alle, deren Agent ihn einbindet, einmal pro Ausfall.
kind_hint.mcp_server_recovered: Für dieselben Personen, wenn der Ausfall endet.
kind_hint.pipeline_approval: Für die Person, der sie gehört, wenn ein Client um die Aktivierung bittet.
kind_hint.pipeline_failed: Für die Person, der sie gehört, einmal, bis sie wieder funktioniert.
kind_hint.pipeline_leads: Für die Person, der sie gehört, nach jedem Lauf mit Treffern.
kind_hint.routine_disabled: "Wenn sie ihre Berechtigung verliert: für die Person, in deren Namen sie lief, bei einer Routine auch für die Administratoren."
kind_hint.routine_failed: Für die Person, in deren Namen sie läuft, einmal, bis sie wieder funktioniert.
kind_hint.tools_changed: Für Administratoren oder die Person, der das eigene Konto gehört.
kind_hint.watch_report: Für die Person, der sie gehört, mit einem Link zum Bericht.

webhooks.add: Webhook hinzufügen
webhooks.by_host: Anhand der URL
webhooks.delete: Webhook löschen
webhooks.delete_effect: URL und Signatur-Secret werden gelöscht, und alles noch nicht Zugestellte wird verworfen.
webhooks.delete_hint: Um ihn nur zu pausieren, wählen Sie alle Arten ab.
webhooks.empty: Noch keine Webhooks
webhooks.failing: Gestört
webhooks.format: Format
webhooks.kinds: Was gesendet wird
webhooks.kinds_hint: Zu eigenen Konten einer Person wird nichts gesendet, und nie die Argumente eines Aufrufs.
webhooks.last_failed: Die letzte Zustellung ist fehlgeschlagen.
webhooks.lead: Ein Webhook sendet die Mitteilungen der Organisation an einen Slack-Kanal oder an Ihren eigenen Dienst.
webhooks.new: Webhook hinzufügen
webhooks.paused: Pausiert
webhooks.secret: Signatur-Secret
webhooks.secret_hint: Ihr Dienst kann damit jede Anfrage prüfen, mit jeder Bibliothek für Standard Webhooks. Slack braucht es nicht.
webhooks.secret_once: Kopieren Sie das Secret jetzt. Es wird nicht noch einmal angezeigt.
webhooks.test: Test senden
webhooks.title: Webhooks
webhooks.unused: Noch nicht genutzt
webhooks.url: URL
webhooks.url_hint: Sie wird verschlüsselt, und später ist nur ihr Host zu sehen.
webhooks.working: Funktioniert

webhook_format.slack: Slack
webhook_format.standard: Standard

# Sharing

sharing.agent_lead: Legt fest, wer den Agenten sieht und nutzen darf, auch mit eigenen Schlüsseln, bei jedem Aufruf.
sharing.connection_lead: Legt fest, wer die Verbindung sieht und einbinden darf. Ein Agent, der sie einbindet, antwortet allen, die ihn nutzen dürfen.
sharing.everyone: Alle
sharing.everyone_hint: Jedes Mitglied, dessen Rolle es erlaubt.
sharing.find: Tippen, um jemanden zu finden
sharing.people: Gruppen und Mitglieder
sharing.read_only: Nur wer es erstellt hat, ein Inhaber oder ein Admin kann das ändern.
sharing.some: Bestimmte Personen
sharing.some_hint: Ihre Auswahl, dazu wer es erstellt hat, Inhaber und Admins.
sharing.title: Wer Zugriff hat

# Agents

agents.count:
  one: "{{.Count}} Agent"
  other: "{{.Count}} Agenten"
agents.empty: Noch keine Agenten
agents.empty_hint: Ein Agent ist ein eigener MCP-Endpunkt mit den Tools Ihrer Wahl und einer Richtlinie dafür, welche Aufrufe auf einen Menschen warten.
agents.lead: Jeder ist ein MCP-Endpunkt mit eigenen Tools und eigener Freigaberichtlinie.
agents.title: Agenten
agents.updated: Geändert

new_agent.architect: Oder lassen Sie einen Agenten Ihre Agenten bauen
new_agent.architect_hint: Der Architekt hat die Tools von Sluice und einen Skill zu ihrer Verwendung. Er handelt als die Person, die mit ihm spricht, und fragt vor jeder Änderung.
new_agent.architect_submit: Architekten erstellen
new_agent.name_hint: Freigebende sehen ihn bei jeder Anfrage. Aus ihm entsteht die Adresse des Endpunkts, die beim Umbenennen gleich bleibt.
new_agent.platform: Ihm die eigenen Tools von Sluice geben
new_agent.submit: Erstellen und Tools wählen
new_agent.title: Neuer Agent

agent.chat: Chat öffnen
agent.connect_account: Eigenes verbinden
agent.deferred: Über die Suche
agent.has_changes: Entwurf geändert
agent.held: Freigabe nötig
agent.hidden: Ausgeblendete Tools
agent.hidden_hint: Sie sind erlaubt, aber Clients erhalten sie nicht.
agent.missing_account: Dieser Agent handelt über das eigene Konto jeder Person bei {{.Service}}. Sie haben dort kein funktionierendes Konto, daher fehlen diese Tools in der Liste.
agent.no_tools: Dieser Agent bietet keine Tools
agent.no_tools_hint: Er bindet keinen Server ein, der antwortet, oder keines der Tools ist erlaubt.
agent.open_connection: Verbindung öffnen
agent.open_draft: Entwurf öffnen
agent.passes: Läuft sofort
agent.published: Veröffentlicht
agent.published_version: Version {{.Version}}
agent.rules_first: Regeln zuerst
agent.tools_hint: Was die veröffentlichte Version derzeit bietet.
agent.try_draft: Entwurf ausprobieren
agent.unavailable: Die Tools von {{.Name}} sind nicht verfügbar.
agent.unpublished: Nicht veröffentlicht
agent.unpublished_hint: Der Endpunkt des Agenten bietet nichts an, bis der Entwurf veröffentlicht ist.

client.command: Claude Code
client.create_key: Schlüssel erstellen
client.key_hint: Ein Client, der sich nicht anmeldet, braucht einen API-Schlüssel mit dem Scope agents:run.
client.lead: Jeder MCP-Client, der Streamable HTTP spricht, kann diesen Agenten nutzen.
client.others: Konfiguration für andere Clients
client.title: Client verbinden
client.url: MCP-URL
client.without_key: Stattdessen ohne Schlüssel aus dem Client anmelden

draft.add_account: Weiteres Konto hinzufügen
draft.add_server: Server hinzufügen
draft.advanced: Erweitert
draft.all_tools_hint: Alle, die die Verbindung erlaubt, jetzt und später.
draft.always_asks: Immer erst fragen
draft.ask_first: Erst fragen
draft.bindings_hint: Wählen Sie die Konten, deren Tools dieser Agent erhält.
draft.connect_account: Konto verbinden
draft.delete: Agenten löschen
draft.delete_effect: Clients von {{.URL}} funktionieren nicht mehr, und kein wartender Aufruf des Agenten wird ausgeführt. Seine Versionen, Routinen und Beobachtungen werden mitgelöscht. Das lässt sich nicht rückgängig machen.
draft.delete_hint: Schließt seinen Endpunkt und löscht den Entwurf und alle Versionen.
draft.delete_question: "{{.Name}} löschen?"
draft.deleted_bindings:
  one: Eine Verbindung, die dieser Entwurf einbindet, wurde gelöscht. Speichern entfernt sie aus dem Entwurf.
  other: "{{.Count}} Verbindungen, die dieser Entwurf einbindet, wurden gelöscht. Speichern entfernt sie aus dem Entwurf."
draft.each_persons: "{{.Service}}: eigenes Konto jeder Person"
draft.hint: Clients sehen nichts von einem Entwurf, bis er veröffentlicht ist.
draft.instructions_hint: Optional. Gehen an das Modell des Agenten und an jeden Client, wenn er sich verbindet.
draft.max_steps: Schritte pro Lauf
draft.max_steps_hint: Wie viele Schritte das Modell für einen Prompt machen darf, bis zu 1.000.
draft.model_hint: Mit einem Modell kann Sluice den Agenten im Chat oder nach Zeitplan ausführen.
draft.more: Weitere Optionen
draft.name_length: Längster Tool-Name
draft.name_length_hint: Verringern Sie den Wert für einen Client, der nur kurze Namen annimmt.
draft.narrowed: Antwortet allen, die den Agenten nutzen dürfen
draft.no_model: Keines, nur für MCP-Clients
draft.no_own_tools: Verbinden Sie ein eigenes Konto, um die Tools zu sehen und auszuwählen.
draft.own_accounts_hint: Der Agent handelt als die Person, die ihn aufruft. Für Sie nutzt er {{.Accounts}}.
draft.partial: Nur die ersten {{.Number}} Verbindungen sind aufgeführt. Jede andere fügen Sie von ihrer Seite aus hinzu.
draft.personal_hint: Der Agent handelt als die Person, die ihn aufruft, und jede verbindet ihr Konto, wenn sie es braucht.
draft.platform: Sluice selbst
draft.platform_hint: Agenten, Mitglieder, Aufrufe und Zustand, im Namen der aufrufenden Person. Jede Änderung wartet auf deren Freigabe.
draft.prefix: Tool-Namen mit dem Präfix beginnen
draft.prefix_hint: Ein Server pro Agent darf darauf verzichten und seine eigenen Namen behalten.
draft.prompts: Seine Prompts anbieten
draft.resources: Seine Ressourcen anbieten
draft.resources_hint: Wer den Agenten nutzt, kann dann alle lesen, und kein Lesezugriff wartet auf Freigabe.
draft.review: Prüfen und veröffentlichen
draft.rules_first: Eine passende Regel entscheidet über einen Aufruf, gleich was für seine Gruppe gilt.
draft.run_freely: Ohne Nachfrage
draft.save: Entwurf speichern
draft.settings: Tools und Freigabe
draft.title: Entwurf
draft.tool_search: Das Modell nach Tools suchen lassen
draft.tool_search_hint: Für einen Agenten mit vielen Tools. Clients erhalten eine kurze Liste, den Rest findet das Modell bei Bedarf.
draft.use_account: Dieses Konto verwenden
draft.use_own: Jeweils das eigene Konto verwenden
draft.visible: Seine Tools immer auflisten
draft.visible_tools: Nur diese immer auflisten
draft.unseen_hint: Sie ist nicht mit Ihnen geteilt oder wurde gelöscht. Sie können sie behalten, einschränken oder entfernen.

versions.a_connection: Ein MCP-Server
versions.deleted_connection: Eine gelöschte Verbindung
versions.empty: Noch keine Versionen
versions.empty_hint: Jede Veröffentlichung des Entwurfs hinterlässt hier eine Version, die sich wiederherstellen lässt.
versions.roll_back: Wiederherstellen
versions.roll_back_effect: Eine Kopie wird als neueste Version veröffentlicht, und Clients erhalten sofort deren Tools und Freigaberichtlinie. Der Entwurf bleibt unverändert.
versions.roll_back_question: Version {{.Version}} wiederherstellen?
versions.title: Versionen
versions.version: Version {{.Version}}

# MCP clients

consent.agent: Agent {{.Name}}
consent.allow: Erlauben
consent.connect: Verbinden
consent.deny: Ablehnen
consent.lead: Der Client würde als {{.Email}} handeln, 30 Tage lang oder bis Sie ihn trennen.
consent.local: Der Zugriff geht an ein Programm auf diesem Computer, und Sluice kann nicht erkennen, an welches. Erlauben Sie ihn nur, wenn Sie diese Anmeldung gerade selbst gestartet haben.
consent.missing: Dieser Agent nutzt Ihr eigenes Konto bei {{.Service}}, das nicht verbunden ist.
consent.organization: Organisation
consent.publisher: Herausgeber
consent.remote: Der Zugriff geht an {{.Host}}. Erlauben Sie ihn nur, wenn Sie dieser Website vertrauen und diese Anmeldung gerade dort gestartet haben.
consent.returns_to: Leitet weiter zu
consent.scopes: Was er darf
consent.scopes_hint: Er erhält nie mehr, als Ihre Rolle hat, und kann weder Aufrufe freigeben noch Schlüssel erstellen.
consent.title: "{{.Name}} mit Sluice verbinden?"
consent.unverified: Unbekannt. Der Client hat seinen Namen selbst gewählt.
consent.uses: Zugriff auf

mcp_clients.access: Zugriff
mcp_clients.by_key: Mit Schlüssel
mcp_clients.by_sign_in: Mit Anmeldung
mcp_clients.client: Client
mcp_clients.connect_hint: Wählen Sie, was er nutzen soll, und folgen Sie dann den Schritten für Ihren Client.
mcp_clients.disconnect: Trennen
mcp_clients.disconnect_answer: Client trennen
mcp_clients.disconnect_effect: Er verliert sofort den Zugriff, und keiner seiner wartenden Aufrufe wird ausgeführt. Er kann erneut um Anmeldung bitten.
mcp_clients.disconnect_question: "{{.Name}} trennen?"
mcp_clients.empty: Kein Client hat sich angemeldet
mcp_clients.empty_hint: Fügen Sie Sluice wie unten gezeigt einem Client hinzu. Er öffnet Ihren Browser und erscheint hier, sobald Sie ihn zulassen.
mcp_clients.endpoint: Endpunkt
mcp_clients.key_hint: Ein Schlüssel ist für Clients gedacht, die keinen Browser öffnen können.
mcp_clients.lead: Angemeldete Anwendungen, die an einem Endpunkt für ein Mitglied handeln.
mcp_clients.platform: Eigene Tools von Sluice
mcp_clients.show: Anzeigen
mcp_clients.title: MCP-Clients

recipe.chatgpt: Aktivieren Sie in den Einstellungen von ChatGPT den Entwicklermodus und erstellen Sie einen Konnektor mit dieser URL und OAuth. Sluice muss aus dem Internet über HTTPS erreichbar sein.
recipe.chatgpt_key: ChatGPT kann keinen Schlüssel senden.
recipe.claude_code: Führen Sie dies aus, geben Sie dann in Claude Code /mcp ein und authentifizieren Sie sich.
recipe.claude_desktop: Fügen Sie unter Settings › Connectors einen eigenen Konnektor mit dieser URL hinzu. Sluice muss aus dem Internet über HTTPS erreichbar sein.
recipe.claude_desktop_key: Tragen Sie dies mit Ihrem Schlüssel in claude_desktop_config.json ein. Es startet mcp-remote von npm, das nicht zu Sluice gehört.
recipe.codex: Führen Sie diese Befehle aus. Der zweite öffnet Ihren Browser.
recipe.cursor: Tragen Sie dies in ~/.cursor/mcp.json ein und verbinden Sie den Server in den Einstellungen von Cursor.
recipe.cursor_key: Tragen Sie dies in ~/.cursor/mcp.json ein und starten Sie Cursor mit Ihrem Schlüssel in SLUICE_KEY.
recipe.key_in_shell: Führen Sie dies mit Ihrem Schlüssel in SLUICE_KEY aus.
recipe.vs_code: Tragen Sie dies in .vscode/mcp.json ein und starten Sie den Server.
recipe.vs_code_key: Tragen Sie dies in .vscode/mcp.json ein. VS Code fragt einmal nach dem Schlüssel.

# API keys

keys.empty: Noch keine API-Schlüssel
keys.empty_hint: Mit einem Schlüssel handelt ein MCP-Client oder ein Skript für Sie, im Rahmen der Scopes, die Sie ihm geben.
keys.expired: Abgelaufen
keys.key: Schlüssel
keys.last_used: Zuletzt genutzt
keys.lead: Ein Schlüssel handelt für sein Mitglied, im Rahmen seiner Scopes.
keys.limited:
  one: Auf {{.Count}} Agenten beschränkt
  other: Auf {{.Count}} Agenten beschränkt
keys.never: nie
keys.revoke: Schlüssel widerrufen
keys.revoke_effect: Alles, was diesen Schlüssel nutzt, funktioniert sofort nicht mehr, und keiner seiner wartenden Aufrufe wird ausgeführt. Das lässt sich nicht rückgängig machen.
keys.revoke_question: "{{.Name}} widerrufen?"
keys.title: API-Schlüssel

new_key.all_agents: Alle Agenten
new_key.all_agents_hint: Auch solche, die später erstellt werden.
new_key.created: Ihr neuer Schlüssel
new_key.days:
  one: In {{.Count}} Tag
  other: In {{.Count}} Tagen
new_key.name_hint: Freigebende sehen daran, wer anfragt.
new_key.never: Nie
new_key.once: Kopieren Sie den Schlüssel jetzt. Sluice speichert nur seinen Hash und kann ihn nicht noch einmal anzeigen.
new_key.reach: Gilt für
new_key.scopes_hint: Ein MCP-Client braucht agents:run, und accounts:use, um über Ihre eigenen Konten zu handeln.
new_key.some_agents: Nur ausgewählte Agenten
new_key.some_agents_hint: Am besten für einen Schlüssel, der in einen Client kommt.
new_key.submit: Schlüssel erstellen
new_key.title: Neuer API-Schlüssel
new_key.title_for: Neuer API-Schlüssel für {{.Name}}

scope.account:read: Ihren Verbrauch an Credits, Ihr Limit und das Guthaben lesen.
scope.accounts:use: Über Ihre eigenen Konten handeln, und in Ihrem Namen, wo ein Agent die eigenen Tools von Sluice hat.
scope.agents:edit: Agenten erstellen, bearbeiten und löschen.
scope.agents:publish: Agenten veröffentlichen und Versionen wiederherstellen.
scope.agents:run: Die Tools eines Agenten aufrufen und ihn ausführen.
scope.agents:view: Agenten und ihre Tools lesen.
scope.approvals:decide: Über Aufrufe entscheiden. Nur mit :view-Scopes kombinierbar.
scope.audit:view: Das Audit-Protokoll lesen.
scope.collections:edit: Wissensbasen erstellen, füllen und löschen.
scope.collections:view: Wissensbasen lesen und durchsuchen.
scope.connections:manage: Dienste zum Katalog hinzufügen, Kontrollen von Verbindungen festlegen, geänderte Tools akzeptieren sowie Webhooks und Modelle testen.
scope.connections:view: Den Zustand von MCP-Servern lesen.
scope.context:edit: Kontextdateien erstellen, bearbeiten und löschen.
scope.context:view: Kontextdateien lesen.
scope.credits:manage: Budgets festlegen, Credits vergeben und deren Limits setzen.
scope.leads:cancel: Ihre Suchen abbrechen.
scope.leads:read: Die Quellen der Recherche und Ihre Suchen mit ihren Leads lesen.
scope.leads:search: Suchen nach Leads starten, die Credits kosten.
scope.mcp:manage: MCP-Server verbinden, bearbeiten und testen.
scope.members:manage: Mitglieder einladen und entfernen.
scope.members:view: Die Mitglieder auflisten.
scope.pipelines:approve: Sie um die Freigabe einer Pipeline bitten. Freigeben können nur Sie.
scope.pipelines:read: Ihre Pipelines und deren Leads lesen.
scope.pipelines:write: Pipelines entwerfen und ändern, Leads ausschließen und Stichproben ziehen, die Credits kosten.
scope.projects:edit: Projekte erstellen, bearbeiten und löschen.
scope.projects:view: Projekte und ihre Anweisungen lesen.
scope.roles:manage: Rollen von Mitgliedern ändern.
scope.runs:view: Lesen, was Agenten ausgeführt haben.
scope.skills:edit: Skills erstellen, bearbeiten und löschen.
scope.skills:view: Skills lesen.

# Members

members.change_role: Rolle ändern
members.invitations: Offene Einladungen
members.invitations_hint: Um einen verlorenen Link zu ersetzen, laden Sie dieselbe Adresse erneut ein.
members.joined: Beigetreten
members.lead: Die Personen und Dienstkonten dieser Organisation, ihre Rollen und Gruppen.
members.link_once: Der Link wird nur jetzt angezeigt und gilt einmal. Wer ihn hat, kann ihn nutzen. Senden Sie ihn also vertraulich.
members.member: Mitglied
members.remove: Mitglied entfernen
members.remove_effect: Das Mitglied verliert sofort den Zugriff. Seine API-Schlüssel, MCP-Clients und ausgegebenen Links funktionieren nicht mehr, und keiner seiner wartenden Aufrufe wird ausgeführt. Seine hier verbundenen eigenen Konten werden gelöscht.
members.remove_question: "{{.Name}} entfernen?"
members.reset_lead: Senden Sie diesen Link an {{.Email}}. Damit lässt sich ein neues Passwort wählen.
members.reset_link: Reset-Link
members.reset_title: Link zum Zurücksetzen des Passworts
members.revoke: Einladung widerrufen
members.revoke_effect: Der Link funktioniert nicht mehr. Sie können die Adresse erneut einladen.
members.revoke_question: Einladung an {{.Email}} widerrufen?
members.role_effect: Die Änderung gilt sofort, auch für die API-Schlüssel und MCP-Clients des Mitglieds. Seine ausgegebenen Links funktionieren nicht mehr.
members.role_question: Rolle von {{.Name}}
members.title: Mitglieder
members.you: Sie

invite.link_lead: Senden Sie diesen Link an {{.Email}}. Damit kann die Person beitreten.
invite.link_title: Einladungslink
invite.mailed_lead: Dieser Link ist per E-Mail an {{.Email}} unterwegs. Damit kann die Person beitreten.
invite.submit: Link erstellen
invite.title: Person einladen

groups.delete: Gruppe löschen
groups.delete_effect: Ihre Mitglieder verlieren die Agenten und Verbindungen, die nur über sie mit ihnen geteilt waren.
groups.delete_hint: Ihre Mitglieder bleiben in der Organisation.
groups.empty: Noch keine Gruppen
groups.empty_hint: Eine Gruppe steht für ein Team oder eine Abteilung, wenn ein Agent oder eine Verbindung geteilt wird.
groups.new: Neue Gruppe
groups.size:
  one: Gruppe mit {{.Count}} Mitglied
  other: Gruppe mit {{.Count}} Mitgliedern
groups.title: Gruppen

service_account.badge: Dienstkonto
service_account.lead: Ein Mitglied für einen Bot. Es handelt nur über Schlüssel, die Administratoren ausgeben, meldet sich nie an, gibt nichts frei und bleibt, wenn sein Ersteller geht.
service_account.new: Neues Dienstkonto
service_account.submit: Erstellen

service_role_hint.builder: Verbindet Server, baut Agenten und nutzt sie.
service_role_hint.member: Nutzt Agenten.
service_role_hint.operator: Nutzt Agenten und darf die :view-Scopes der Operatoren haben.
service_role_hint.viewer: Sieht Agenten und Mitglieder und ändert nichts.

role.admin: Admin
role.builder: Entwickler
role.member: Mitglied
role.operator: Operator
role.owner: Inhaber
role.viewer: Leser

role_hint.admin: Darf alles, außer Inhaber ernennen oder entfernen.
role_hint.builder: Verbindet Server, baut Agenten und entscheidet über eigene Aufrufe.
role_hint.member: Nutzt Agenten und entscheidet über eigene Aufrufe.
role_hint.operator: Nutzt Agenten und entscheidet über die Aufrufe aller.
role_hint.owner: Darf alles.
role_hint.viewer: Sieht Agenten und Mitglieder und ändert nichts.

# The audit log

audit.action: Aktion
audit.actor: Von
audit.any: Alle
audit.clear: Zurücksetzen
audit.done: Ausgeführt
audit.empty: Keine passenden Ereignisse
audit.empty_hint: Versuchen Sie weniger Filter oder einen längeren Zeitraum.
audit.export_csv: CSV exportieren
audit.export_jsonl: JSON Lines exportieren
audit.filter: Filtern
audit.lead: Jede Änderung und jeder abgewiesene Versuch, neueste zuerst.
audit.outcome: Ergebnis
audit.refused: Abgewiesen
audit.same_target: Verlauf
audit.since: Erster Tag (UTC)
audit.target: Objekt-ID
audit.text: Enthält
audit.title: Audit-Protokoll
audit.until: Letzter Tag (UTC)

# The person's account

account.change_password: Passwort ändern
account.current: Aktuell
account.current_password: Aktuelles Passwort
account.download: Herunterladen
account.export: Ihre Daten
account.export_hint: Ihr Profil, Mitgliedschaften, Schlüssel, MCP-Clients, eigene Konten, Titel von Unterhaltungen und Audit-Ereignisse als JSON. Die Datei enthält keine Geheimnisse.
account.job: Ihre Tätigkeit
account.language: Sprache
account.language_field: Sprache der Seiten und E-Mails
account.language_hint: Gilt in allen Ihren Organisationen.
account.language_unset: Bis Sie eine speichern, folgen die Seiten Ihrem Browser, und E-Mails kommen auf Englisch.
account.lead: Angemeldet als {{.Email}}.
account.organizations: Ihre Organisationen
account.organizations_hint: Die Konsole zeigt jeweils eine.
account.password_hint: Eine Änderung meldet Sie überall sonst ab und trennt Ihre MCP-Clients.
account.profile: Ihr Profil
account.profile_hint: Das liest ein Agent, der Sie mit den eigenen Tools von Sluice nachschlägt.
account.rename: Diese Organisation
account.rename_hint: Mitglieder sehen den Namen hier und in Einladungen.
account.save_language: Sprache speichern
account.save_profile: Profil speichern
account.switch: Wechseln
account.title: Ihr Konto
account.works_on: Woran Sie arbeiten

chat.delete: Löschen
chat.delete_answer: Unterhaltung löschen
chat.delete_effect: Prompts, Antworten und Läufe werden gelöscht. Die Aufrufe bleiben in ihrem Protokoll. Das lässt sich nicht rückgängig machen.
chat.delete_question: Diese Unterhaltung löschen?
chat.lead: Wählen Sie einen Agenten für die Unterhaltung.
chat.message: Nachricht
chat.new: Neuer Chat
chat.no_agents: Noch kein Agent hat ein Modell
chat.no_agents_hint: Ein Administrator fügt eines unter „Modelle“ hinzu. Wählen Sie es dann im Entwurf eines Agenten und veröffentlichen Sie ihn.
chat.not_connected: Nicht verbunden
chat.placeholder: Fragen Sie, oder sagen Sie, was zu tun ist
chat.private: Privat
chat.read_only: Sie können diese Unterhaltung lesen, aber nicht fortsetzen.
chat.recent: Ihre Unterhaltungen
chat.send: Senden
chat.services: Ihre Konten
chat.shared_hint: Wer Läufe beaufsichtigt, kann dies lesen, außer es wird eines Ihrer eigenen Konten genutzt.
chat.test_hint: Dies testet den Entwurf. Die Aufrufe sind echt.
chat.title: Chat

run.by_routine: Eine Routine, als {{.Name}}
run.connect: Verbinden
run.connect_hint: Öffnet sich in einem neuen Tab. Sobald Sie verbunden sind, macht der Agent von selbst weiter.
run.connect_title: Der Agent braucht Ihr Konto bei {{.Service}}
run.conversation: Unterhaltung
run.dropped: "Der Anbieter des Modells nimmt diese Tools nicht an, daher wurden sie weggelassen: {{.Tools}}"
run.others_decide: Über diesen Aufruf entscheidet jemand anderes.
run.result: Was das Modell erfahren hat
run.skip: Ohne Konto fortfahren
run.skipped: Übersprungen
run.step: Schritt {{.Number}}
run.steps: Schritte
run.stop: Stoppen
run.version: Version {{.Version}}

run_status.awaiting_account: Wartet auf ein Konto
run_status.awaiting_approval: Wartet auf Freigabe
run_status.budget_exceeded: Budget überschritten
run_status.cancelled: Abgebrochen
run_status.completed: Abgeschlossen
run_status.failed: Fehlgeschlagen
run_status.running: Läuft

runs.empty: Noch keine Läufe
runs.empty_hint: Jeder Prompt, den Sluice ausführt, erscheint hier mit Schritten und Kosten.
runs.title: Läufe

spend.budget: Budget
spend.budget_hint: In US-Dollar, leer für kein Limit. Jede Anfrage an ein Modell reserviert zuerst ihre höchstmöglichen Kosten.
spend.chart_hint: Ein Balken pro Tag (UTC), zu den Preisen, die Sie für die Modelle angegeben haben.
spend.cost: Kosten
spend.earlier: Vormonat
spend.in_and_out: "Tokens: {{.In}} Eingabe, {{.Out}} Ausgabe"
spend.later: Folgemonat
spend.monthly: Budget pro Monat
spend.no_limit: Kein Limit
spend.per_run: Budget pro Lauf
spend.reserved: Reserviert
spend.title: Ausgaben
spend.tokens: Tokens
spend.unconfirmed: Unbestätigt
spend.unconfirmed_hint: Sluice hat das Ende einiger Anfragen nicht gesehen, etwa nach einem Absturz. Budgets zählen ihre höchstmöglichen Kosten.
spend.usage: "{{.Tokens}} Tokens · {{.Cost}}"

models.add: Modell hinzufügen
models.anthropic_hint: Die Messages API.
models.base_url: Basis-URL
models.base_url_hint: "Leer für die API des Anbieters. Für Ollama auf diesem Rechner: http://localhost:11434/v1"
models.delete: Modell löschen
models.delete_effect: Die Läufe jedes Agenten, der es nutzt, schlagen fehl, bis er mit einem anderen veröffentlicht wird.
models.delete_embedding_effect: Sein Schlüssel wird gelöscht. Wissensbasen, die es verwenden, werden nur noch nach Wörtern durchsucht.
models.delete_hint: Löscht seinen Schlüssel.
models.empty: Noch keine Modelle
models.empty_hint: Ein Agent braucht nur für Chats und Routinen eines. MCP-Clients bringen ihr eigenes mit.
models.input_price: Eingabepreis
models.key: API-Schlüssel
models.key_hint: Er wird verschlüsselt und nie wieder angezeigt. Leer lassen, wenn der Server keinen braucht.
models.kind: Verwendung
models.lead: Womit Sluice Agenten ausführt.
models.max_output: Ausgabe-Tokens pro Schritt
models.max_output_hint: Leer für den Standardwert.
models.model: Modell
models.model_hint: Wie der Anbieter es nennt.
models.name_hint: Optional. Erscheint bei der Auswahl.
models.new: Modell hinzufügen
models.no_key_hint: Es ist kein Schlüssel gespeichert.
models.openai_hint: OpenAI, Ollama, vLLM, OpenRouter und andere mit Chat Completions.
models.output_price: Ausgabepreis
models.price_hint: US-Dollar pro Million Tokens.
models.provider: Anbieter
models.stored_key_hint: Ein Schlüssel ist gespeichert. Lassen Sie das Feld leer, um ihn zu behalten. Ein neuer Anbieter oder eine neue Basis-URL verwirft ihn.
models.test: Testen
models.title: Modelle

routine.by_cron: Zu festen Zeiten
routine.by_interval: In festen Abständen
routine.consent: Zustimmen und starten
routine.cron: Cron-Ausdruck
routine.cron_hint: Minute, Stunde, Tag des Monats, Monat, Wochentag. 0 9 * * 1-5 ist montags bis freitags um 9:00 Uhr.
routine.delete_effect: Sie läuft nicht wieder. Frühere Läufe bleiben, und ein laufender wird fortgesetzt.
routine.delete_hint: Um sie nur vorübergehend zu stoppen, pausieren Sie sie.
routine.edit: Bearbeiten oder löschen
routine.every: Alle {{.Interval}}
routine.failing: Gestört
routine.interval: Abstand
routine.interval_hint: Etwa 30m oder 24h, ab jetzt gezählt.
routine.next: Nächster Lauf
routine.no_accounts: Sie haben noch kein eigenes Konto
routine.no_accounts_hint: Eine Beobachtung liest eines davon. Verbinden Sie zuerst eines.
routine.pause: Pausieren
routine.prompt: Prompt
routine.report: Mich benachrichtigen
routine.report_always: Nach jeder Prüfung
routine.report_changes: Wenn sich etwas geändert hat
routine.resume: Fortsetzen
routine.run_now: Jetzt ausführen
routine.runs_as: Läuft als
routine.schedule: Zeitplan
routine.take_over: In meinem Namen fortsetzen
routine.timezone: Zeitzone
routine.timezone_hint: Etwa Europe/Berlin.
routine.timezone_told: Etwa Europe/Berlin. Der Agent erfährt Datum und Uhrzeit in dieser Zone.

routine_delete.routines: Routine löschen
routine_delete.watches: Beobachtung löschen

routine_empty.routines: Noch keine Routinen
routine_empty.watches: Noch keine Beobachtungen

routine_example.routines: Lassen Sie zum Beispiel einen Agenten jeden Morgen die Tickets von gestern zusammenfassen.
routine_example.watches: Erfahren Sie zum Beispiel, wenn sich eine Seite in Ihrem Wiki ändert.

routine_lead.routines: Prompts, die Agenten nach Zeitplan ausführen.
routine_lead.watches: Routinen, die eines Ihrer eigenen Konten nur lesen und allein Ihnen berichten.

routine_new.routines: Neue Routine
routine_new.watches: Neue Beobachtung

routine_save.routines: Speichern
routine_save.watches: Zustimmen und speichern

routine_status.active: Aktiv
routine_status.awaiting_consent: Zustimmung nötig
routine_status.disabled: Deaktiviert
routine_status.paused: Pausiert

routine_terms.routines: Sie läuft im Namen der Person, die zuletzt Prompt oder Zeitplan festgelegt hat, ohne deren eigene Konten. Aufrufe warten wie immer auf Freigabe.
routine_terms.watches: Sie erlauben dem Agenten in seiner jetzt veröffentlichten Version, in Ihrer Abwesenheit die nur lesenden Tools dieses Kontos zu nutzen. Eine neue Anmeldung beim Konto beendet diese Zustimmung.

routine_title.routines: Routinen
routine_title.watches: Beobachtungen

allowances.empty: Kein Tool ist ohne Rückfrage erlaubt
allowances.empty_hint: Wo die Einbindung eines Agenten es zulässt, kann eine Freigabe dem Aufrufer das Tool auch für eine Weile erlauben.
allowances.for: Erlaubt für
allowances.given_by: Von {{.Name}}
allowances.lead: Tools, die ein Aufrufer eine Zeit lang ohne Nachfrage nutzen darf.
allowances.revoke: Erlaubnis beenden
allowances.revoke_effect: Wenn {{.Caller}} dieses Tool das nächste Mal über {{.Agent}} nutzt, wartet der Aufruf wieder auf eine Freigabe.
allowances.revoke_question: Die Erlaubnis für {{.Tool}} beenden?
allowances.title: Erlaubnisse

unknown.done: Hat gewirkt
unknown.empty: Jeder Ausgang ist bekannt
unknown.empty_hint: Ein Aufruf erscheint hier, wenn er seinen Server erreicht hat und die Antwort verloren ging.
unknown.hint: Sehen Sie auf dem Server nach und geben Sie das Ergebnis an. Bis dahin bleiben etwaige Credits reserviert.
unknown.lead: Aufrufe, bei denen offen ist, ob sie gewirkt haben.
unknown.not_done: Hat nicht gewirkt
unknown.review: Klären
unknown.send: Erneut senden
unknown.send_effect: Hat der erste gewirkt, geschieht dasselbe zweimal. Sind mehrere Freigaben nötig, müssen die anderen erneut freigeben.
unknown.send_question: Diesen Aufruf erneut senden?
unknown.title: Unbekannter Ausgang

verdict.allow: Erlauben
verdict.deny: Verweigern
verdict.hold: Zurückhalten

gates.allow_for: Längste Erlaubnis, in Minuten
gates.allow_for_hint: So lange dürfen Freigebende einem Aufrufer ein Tool höchstens erlauben. Leer für nie.
gates.approvers: Freigebende
gates.approvers_hint: Wer über zurückgehaltene Aufrufe entscheidet.
gates.binding_rules_hint: Die erste zutreffende entscheidet über einen Aufruf, sonst die Freigaberichtlinie der Einbindung. Sie lockern nie die Regeln der Verbindung selbst.
gates.by_role: Nach Rolle
gates.by_role_hint: Administratoren, Operatoren und das Mitglied, dessen Aufruf es ist.
gates.example: tool == 'refund' && args.amount > 100
gates.failed: "Regel {{.Number}} scheitert an diesen Argumenten, der Aufruf würde also zurückgehalten: {{.Cause}}"
gates.failed_denial: Regel {{.Number}} lässt sich für diese Argumente nicht auswerten und verweigert deshalb den Aufruf.
gates.is_read_only: Das Tool ist nur lesend
gates.matched: "Regel {{.Number}} trifft zu: {{.Verdict}}."
gates.named: Benannte Freigebende
gates.named_hint: Nur sie sehen diese Aufrufe und entscheiden darüber, unabhängig von ihrer Rolle.
gates.no_match: Keine Regel trifft zu, also entscheidet die Freigaberichtlinie in der Einbindung des Agenten.
gates.nobody: Wählen Sie mindestens eine Person oder Gruppe.
gates.not_requester: Nicht die anfragende Person
gates.of: Regeln und Freigebende für {{.Name}}
gates.open: Regeln und Freigebende
gates.quorum: Nötige Freigaben
gates.quorum_hint: Eine Ablehnung genügt immer.
gates.quorum_of:
  one: "{{.Count}} Freigabe"
  other: "{{.Count}} Freigaben"
gates.reason: Grund (optional)
gates.rule_count:
  one: "{{.Count}} Regel"
  other: "{{.Count}} Regeln"
gates.rules: Regeln
gates.rules_help: Bedingungen sind CEL, über tool, args, read_only und caller (kind, name, email, role, group_ids). Leeren Sie eine Bedingung, um ihre Regel zu entfernen. Speichern oder Ausprobieren fügt eine weitere leere hinzu.
gates.then: Dann
gates.tool_hint: Mit dem Namen des Servers dafür oder mit Präfix.
gates.try: Regeln ausprobieren
gates.try_hint: Mit Ihnen als Aufrufer. Nichts wird gespeichert oder aufgerufen.
gates.try_title: An einem Beispielaufruf ausprobieren
gates.unreadable: "Diese Argumente sind nicht lesbar: {{.Cause}}."
gates.when: "Regel {{.Number}}: wenn"
gates.who: Wer freigibt

unknown_tools.title: Der Server hat kein Tool mit diesen Namen.
unknown_tools.hint: Für einen Namen, der zu keinem Tool passt, bewirkt eine Einstellung nichts.
unknown_tools.in_rule: in Regel {{.Number}}
unknown_tools.more: "Weitere: {{.Number}}."
unknown_tools_in.allowed_tools: unter den erlaubten Tools
unknown_tools_in.visible_tools: unter den immer aufgelisteten Tools
unknown_tools_in.read_only_overrides: in der Einstufung als nur lesend
unknown_tools_in.safe_to_repeat: unter den gefahrlos wiederholbaren Tools
unknown_tools_in.prices: in den Preisen
unknown_tools_in.tool: im Beispielaufruf

controls.as_hinted: Wie vom Server angegeben
controls.price: Credits pro Aufruf
controls.read_only: Nur ein Administrator kann das ändern.
controls.reads: Liest nur
controls.repeat: Sicher wiederholbar
controls.rules_hint: Sie gelten für jeden Agenten, der diese Verbindung einbindet, und kein Agent kann sie lockern. Die erste zutreffende zählt.
controls.save_hint: Gilt ab dem nächsten Aufruf, für jeden Agenten.
controls.standing: Behandeln als
controls.title: Kontrollen
controls.tool: Tool {{.Number}}
controls.tools_hint: Übersteuern Sie die Angabe „nur lesend“, legen Sie einen Preis fest, oder lassen Sie Sluice einen Aufruf erneut senden, wenn die Antwort verloren geht.
controls.writes: Ändert etwas

changes.accept: Auswahl akzeptieren
changes.accept_hint: Lesen Sie zuerst jede Änderung. Ein Modell folgt dem, was eine Beschreibung sagt.
changes.count:
  one: "{{.Count}} Tool ist neu oder geändert."
  other: "{{.Count}} Tools sind neu oder geändert."
changes.empty: Nichts hat sich geändert
changes.empty_hint: Die Tools des Servers sind wie beim ersten Abruf oder wie zuletzt akzeptiert.
changes.new: Neu
changes.review: Änderungen prüfen
changes.title: Änderungen
changes.until_accepted: Bis ein neues oder geändertes Tool akzeptiert ist

on_change.block: Ausblenden
on_change.hold: Aufrufe zurückhalten
on_change.notify: Nur benachrichtigen

on_change_hint.block: Kein Client und kein Modell sieht es oder kann es aufrufen.
on_change_hint.hold: Jeder wartet auf Freigabe, unabhängig vom Agenten.
on_change_hint.notify: Es funktioniert weiter, kann aber nicht zu „nur lesend“ werden.

credits.amount: Credits
credits.available: Verfügbar
credits.cap: Monatslimit
credits.caps: Limits
credits.caps_hint: Pro Kalendermonat (UTC). Das Limit eines Mitglieds umfasst seine Schlüssel, Clients und Läufe.
credits.count:
  one: "{{.Count}} Credit"
  other: "{{.Count}} Credits"
credits.empty: Noch nichts. Vergeben Sie Credits und geben Sie Tools dann unter „Kontrollen“ ihrer Verbindung einen Preis.
credits.entry: Buchung
credits.for: Für
credits.grant: Vergeben
credits.holder: Mitglied oder Agent
credits.lead: Was Tools mit Preis verbrauchen dürfen. Ein Aufruf reserviert seinen Preis, bevor jemand um Freigabe gebeten wird.
credits.ledger: Buchungen
credits.note: Notiz (optional)
credits.reserved: Reserviert
credits.set_cap: Limit festlegen
credits.the_agent: Agent {{.Name}}
credits.title: Credits
credits.used: Diesen Monat verbraucht

entry.grant: Vergeben
entry.release: Zurückgebucht
entry.reserve: Reserviert
entry.settle: Verbraucht

home.all_calls: Insgesamt
home.all_servers: Alle Server
home.by_agent: Nach Agent
home.calls_reading: "{{.Calls}} insgesamt, {{.Failed}} fehlgeschlagen oder unklar"
home.decided: Entschiedene Aufrufe
home.failed: Fehlgeschlagen oder unklar
home.inbox: Eingang öffnen
home.median: Median
home.more_unknown: Weitere Aufrufe haben einen unbekannten Ausgang
home.more_waiting:
  one: "{{.Count}} weiterer Aufruf wartet auf Freigabe"
  other: "{{.Count}} weitere Aufrufe warten auf Freigabe"
home.new: Den ersten Agenten veröffentlichen
home.new_hint: Verbinden Sie einen Server, wählen Sie seine Tools und legen Sie fest, welche erst fragen müssen.
home.no_calls: Keine Aufrufe in diesem Zeitraum
home.no_decisions: Keine Entscheidungen in diesem Zeitraum
home.no_servers: Noch ist kein Server verbunden.
home.no_spend: Modelle haben diesen Monat nichts gekostet
home.nothing_down: Nichts ist ausgefallen.
home.nothing_waits: Nichts wartet auf Sie.
home.other: Sonstige
home.own_account: Ihr eigenes Konto
home.see_agents: Agenten ansehen
home.servers: Server
home.shared_account: Konto der Organisation
home.spend: Ausgaben für Modelle
home.start: Loslegen
home.this_month: Diesen Monat
home.title: Start
home.used_up: Aufgebraucht
home.viewer: Nichts braucht Sie
home.viewer_hint: In dieser Rolle können Sie Agenten, Routinen und Mitglieder ansehen. Werden Sie für die Freigabe eines Aufrufs benannt, erscheint er hier.
home.waiting: Wartet auf Sie
home.waits: Zeit bis zur Entscheidung

activity.any_agent: Jeder Agent
activity.any_status: Jeder Status
activity.any_time: Jederzeit
activity.empty_hint: Jeder Aufruf eines Tools erscheint hier, mit seinem Weg von der Anfrage bis zum Ergebnis.
activity.lead: Was Agenten getan haben, das Neueste zuerst. Die eigenen Konten anderer bleiben privat.
activity.lead_own: Was Agenten für Sie, Ihre Schlüssel und Ihre Clients getan haben, das Neueste zuerst.
activity.no_matches: Keine Treffer
activity.none_so_far: Nichts in diesem Teil des Protokolls
activity.none_so_far_hint: Das Protokoll ist lang und wird daher abschnittsweise durchsucht. Gehen Sie weiter zu den älteren Aufrufen.
activity.period: Zeitraum
activity.search: Suchen
activity.search_calls: Tool, Agent oder Aufrufer
activity.search_runs: Agent oder Aufrufer
activity.title: Aktivität
activity.took: Dauer

period.24h: 24 Stunden
period.30d: 30 Tage
period.7d: 7 Tage

period_start.24h: vor 24 Stunden
period_start.30d: vor 30 Tagen
period_start.7d: vor 7 Tagen

timeline.approved: Freigegeben von {{.Name}}
timeline.asked: "Diese Personen wurden gefragt: {{.Names}}"
timeline.download: Das Ergebnis ist zu lang für die Anzeige. Laden Sie es herunter.
timeline.held: Zur Freigabe zurückgehalten
timeline.in_doubt: Schon einmal gesendet, und die Antwort ging verloren
timeline.not_stored: Der Aufruf ging direkt durch, daher wurden seine Argumente und sein Ergebnis nicht gespeichert.
timeline.of_call: Verlauf dieses Aufrufs
timeline.rejected: Abgelehnt von {{.Name}}
timeline.requested: Angefragt
timeline.result: Ergebnis
timeline.run: Der Lauf, von dem dieser Aufruf stammt
timeline.server_tool: Tool am Server
timeline.settled: Geklärt von {{.Name}}
timeline.waiting: Wartet auf eine Entscheidung
timeline.withheld: Das Ergebnis ist hier nicht sichtbar. Der Aufrufer kann es lesen.
asking.all: Alles fragt erst
asking.changes: Änderungen fragen erst
asking.none: Alles läuft ohne Nachfrage
asking.reads: Lesezugriffe fragen erst

tool_group.changes: Änderungen
tool_group.reads: Lesezugriffe

tool_group_hint.changes: nicht als nur lesend markiert
tool_group_hint.reads: als nur lesend markiert

tool_group_tick.changes: Alle Tools wählen, die etwas ändern
tool_group_tick.reads: Alle Tools wählen, die nur lesen

add_to.choose: Wählen Sie einen Agenten.
add_to.has_it: Hat ihn schon
add_to.lead: "{{.Server}} kommt in den Entwurf des Agenten. Clients erhalten die Tools, sobald Sie veröffentlichen."
add_to.new: Ein neuer Agent
add_to.submit: Hinzufügen und Tools wählen
add_to.title: Zu einem Agenten hinzufügen

in_place.again: Neu beginnen
in_place.all_categories: Alle Kategorien
in_place.back: Zurück
in_place.by_url: Per URL verbinden
in_place.close: Schließen
in_place.close_tab: Sie können diesen Tab schließen und im ursprünglichen weitermachen.
in_place.failed: Die Anmeldung ist nicht gelungen
in_place.failed_hint: Kein Agent wurde geändert.
in_place.sign_in: Beim Anbieter anmelden
in_place.sign_in_hint: Die Anmeldung öffnet sich in einem anderen Tab. Kommen Sie danach hierher zurück.
in_place.signed_in: Ich habe mich angemeldet
in_place.unfinished: Die Anmeldung ist noch nicht abgeschlossen.

publish.back: Zurück zum Entwurf
publish.chosen_tools: Gewählte Tools
publish.effect: Clients erhalten sie sofort. Unter Versionen können Sie zu einer früheren zurückkehren.
publish.exact: Die genauen Änderungen als JSON
publish.first: Was die erste Version enthält
publish.loosens: Fragt nicht mehr
publish.no_servers: Dieser Entwurf bindet keinen Server ein, der Agent wird also keine Tools haben.
publish.nothing: Nichts zu veröffentlichen
publish.nothing_hint: Der Entwurf gleicht der veröffentlichten Version.
publish.removed_effect: Der Agent verliert dessen Tools, und Aufrufe, die darüber auf Freigabe warten, werden nicht ausgeführt.
publish.since: Änderungen seit Version {{.Version}}
publish.submit: Version {{.Version}} veröffentlichen

publish_fate.added: Neu
publish_fate.changed: Geändert
publish_fate.removed: Entfernt

publish_switch.false: Aus
publish_switch.true: An

try.as_form: Leeren und das Formular nutzen
try.as_json: Als JSON bearbeiten
try.default: "Standard: {{.Value}}"
try.exact: Das genaue Ergebnis als JSON
try.fill_in: Das Tool braucht diese Angabe.
try.find: Tool suchen
try.held: Der Aufruf wartet auf Freigabe. Sein Ergebnis erscheint hier.
try.is_real: Dies ist ein echter Aufruf in Ihrem Namen.
try.json: Argumente als JSON
try.missing: Der Agent bietet dieses Tool gerade nicht an. Seine Übersicht zeigt, welche Tools er hat und warum welche fehlen.
try.no_arguments: Dieses Tool nennt keine Argumente.
try.open_approval: Freigabe öffnen
try.required: Erforderlich
try.result: Ergebnis
try.schema: Das Schema des Tools
try.see_why: Übersicht öffnen
try.submit: Tool aufrufen
try.title: Tool ausprobieren

argument_kind.integer: Eine ganze Zahl
argument_kind.json: JSON
argument_kind.lines: Ein Wert pro Zeile
argument_kind.number: Eine Zahl
argument_kind.text: Text

argument_problem.choice: Wählen Sie einen der Werte.
argument_problem.integer: Geben Sie eine ganze Zahl ein, etwa 42.
argument_problem.json: Geben Sie JSON ein, Text in Anführungszeichen.
argument_problem.lines: Geben Sie Text ein, einen Wert pro Zeile.
argument_problem.number: Geben Sie eine Zahl mit Dezimalpunkt ein, etwa 19.90.
argument_problem.text: Geben Sie Text ein.

start.agent_name: Assistent
start.ask: Bitten Sie das Modell dann um etwas, das eine Freigabe braucht, etwa eine Änderung.
start.ask_again: Ihre Aufrufe kommen an. Bitten Sie das Modell jetzt um etwas, das eine Freigabe braucht, etwa eine Änderung.
start.done: Der erste Aufruf ist freigegeben
start.invite: Team einladen
start.lead: Stellen Sie einen Server hinter Sluice und geben Sie den ersten Aufruf frei.
start.name: Name des Agenten
start.name_hint: Clients erreichen diese Tools über einen Agenten, der eine eigene Adresse hat.
start.never_asks: Alle Tools dieses Agenten laufen ohne Nachfrage, kein Aufruf wird also auf Freigabe warten.
start.open_agent: Agent öffnen
start.other_clients: Andere Clients
start.own_server: Ein Server per URL
start.pick_another: Anderen wählen
start.publish: Agent veröffentlichen
start.title: Erste Schritte
start.use_key: API-Schlüssel verwenden
start.waiting: Warten auf den ersten Aufruf…
start.waiting_held: Warten auf einen Aufruf, der erst fragt…

start_step.approve: Aufruf freigeben
start_step.client: Zum Client hinzufügen
start_step.connect: Verbinden
start_step.pick: Server wählen
start_step.tools: Tools wählen
arguments.exact: Genaues JSON
arguments.item: Eintrag {{.Number}}
arguments.less: Weniger zeigen
arguments.more_characters:
  one: "{{.Count}} weiteres Zeichen zeigen"
  other: "{{.Count}} weitere Zeichen zeigen"
arguments.more_items:
  one: "{{.Count}} weiteren Eintrag zeigen"
  other: "{{.Count}} weitere Einträge zeigen"
arguments.none: Dieser Aufruf hat keine Argumente.
arguments.undeclared: Nicht im Schema

shortcut.approve: Freigeben
shortcut.close: Schließen
shortcut.enabled: Diese Tasten verwenden
shortcut.hint: "Eine Entscheidung braucht zwei Tasten: Die erste springt zur Schaltfläche, Enter drückt sie."
shortcut.json: Genaues JSON zeigen
shortcut.leave: Von der Notiz zurück zum Aufruf
shortcut.move: Weiter, zurück
shortcut.next: Nächster Aufruf
shortcut.note: Notiz schreiben
shortcut.open: Seite des Aufrufs öffnen
shortcut.previous: Vorheriger Aufruf
shortcut.reject: Ablehnen
shortcut.tick: Aufruf auswählen
shortcut.title: Tastenkürzel
shortcut.unfold: Lange Werte aufklappen

month.april: April
month.august: August
month.december: Dezember
month.february: Februar
month.january: Januar
month.july: Juli
month.june: Juni
month.march: März
month.may: Mai
month.november: November
month.october: Oktober
month.september: September

research.allowance: Kandidaten höchstens
research.at_least: mindestens {{.Number}} pro Suche
research.attribution: "Daten: {{.Sources}}"
research.cancel: Suche abbrechen
research.charged: Credits ausgegeben
research.connect: Client verbinden
research.country_hint: Zwei Buchstaben, etwa DE oder US.
research.details: Details
research.duplicates: Duplikate
research.empty: Noch keine Suchen
research.empty_hint: Starten Sie eine hier oder aus einem MCP-Client. Nur Sie sehen Ihre Suchen.
research.enforced: Geprüft
research.evidence: Beleg
research.filtered: Herausgefiltert
research.free: Kostenlos
research.get_quote: Angebot einholen
research.held: Credits reserviert
research.held_out: Aussortiert
research.how_many: Anzahl der Leads
research.lead: Finden Sie Unternehmen und Personen, jeweils mit Beleg und mit einem Kostenlimit.
research.leads: Leads
research.most: Credits höchstens
research.new: Neue Suche
research.no_leads: Keine Leads
research.no_leads_hint: Das beweist nicht, dass es keine gibt. Versuchen Sie andere Wörter, weniger Filter oder eine andere Quelle.
research.not_guaranteed: Nicht garantiert
research.off: Die Recherche ist nicht eingeschaltet
research.off_hint: Die Administration schaltet sie ein, indem sie eine Quelle wie Google Maps oder OpenStreetMap einrichtet.
research.one_a_line: Ein Eintrag pro Zeile.
research.per_candidate:
  one: "{{.Count}} Credit pro Kandidat"
  other: "{{.Count}} Credits pro Kandidat"
research.per_lead:
  one: "{{.Count}} Credit pro Lead"
  other: "{{.Count}} Credits pro Lead"
research.pipelines: Pipelines
research.quote: Angebot
research.quote_hint: Ein Angebot ist kostenlos und startet nichts.
research.rating:
  one: "Note {{.Rating}} aus {{.Count}} Bewertung"
  other: "Note {{.Rating}} aus {{.Count}} Bewertungen"
research.released: Credits freigegeben
research.search: Suche
research.searches: Suchen
research.set_up: Quelle einrichten
research.settle: Aufruf klären
research.some_held: "{{.Number}} reserviert"
research.some_of: "{{.Some}} von {{.All}}"
research.source: Quelle
research.sources: Quellen
research.spendable: Für Sie verfügbare Credits
research.start: Suche starten
research.start_hint: Der Betrag bleibt während der Suche reserviert. Was sie nicht braucht, wird freigegeben.
research.terms: Filter und Einschränkungen
research.title: Recherche
research.tools: Die Recherche-Tools
research.under_way: Die Suche läuft weiter, wenn Sie diese Seite verlassen.

criterion.category: Kategorie
criterion.city: Stadt
criterion.companyDomain: Unternehmensdomains
criterion.companyEmployeeSize: Unternehmensgrößen
criterion.country: Land
criterion.decisionMakerTitles: Positionen der Entscheidenden
criterion.industry: Branchen
criterion.keyword: Stichwort
criterion.maxRating: Höchste Bewertung
criterion.minRating: Niedrigste Bewertung
criterion.noEmail: Ohne E-Mail-Adresse
criterion.noSocials: Ohne Social-Media-Profile
criterion.noWebsite: Ohne Website
criterion.personTitle: Positionen
criterion.requiredChannels: Gewünschte Kontaktdaten
criterion.seniority: Karrierestufe
criterion.state: Bundesland oder Region

lead_channel.email: E-Mail
lead_channel.linkedin: LinkedIn
lead_channel.phone: Telefon

lead_source.google_maps: Google Maps
lead_source.linkedin: LinkedIn
lead_source.openstreetmap: OpenStreetMap
lead_source.shopify: Shopify

lead_source_about.google_maps: Lokale Unternehmen aus der Places API, mit Ihrem Schlüssel.
lead_source_about.linkedin: Personen, über das MCP-Tool eines Datenanbieters.
lead_source_about.openstreetmap: Lokale Unternehmen von einem Overpass-Server, ohne Schlüssel.
lead_source_about.shopify: Onlineshops, über das MCP-Tool eines Datenanbieters.

lead_source_terms.google_maps: Google berechnet Ihnen jede Seite. Sluice speichert und exportiert Leads, was Googles Standardbedingungen einschränken. Prüfen Sie, ob Ihr Vertrag das erlaubt.
lead_source_terms.linkedin: Sluice kontaktiert LinkedIn nicht. Jedes Mitglied, das recherchiert, kann dieses Tool nach den Regeln seiner Verbindung aufrufen lassen.
lead_source_terms.openstreetmap: Der öffentliche Overpass-Server ist für geringe Nutzung gedacht. Betreiben Sie einen eigenen, wenn Sie darauf angewiesen sind, und nennen Sie OpenStreetMap, wo Sie die Leads zeigen.
lead_source_terms.shopify: Sluice kontaktiert Shopify nicht. Jedes Mitglied, das recherchiert, kann dieses Tool nach den Regeln seiner Verbindung aufrufen lassen.

lead_feedback.already_known: Schon bekannt
lead_feedback.do_not_contact: Nicht kontaktieren
lead_feedback.not_a_fit: Passt nicht
lead_feedback.wrong_data: Falsche Daten

lead_employment.consistent: Laut Anbieter der aktuelle Arbeitgeber. Nicht überprüft.
lead_employment.unconfirmed: Die Anstellung ist unbestätigt.

job_status.CANCELLED: Abgebrochen
job_status.COMPLETE: Vollständig
job_status.EMPTY: Leer
job_status.FAILED: Fehlgeschlagen
job_status.PARTIAL: Teilweise
job_status.QUEUED: Eingereiht
job_status.RUNNING: Läuft

job_kind.sample: Stichprobe
job_kind.scheduled: Nach Zeitplan
job_kind.search: Einmalig

stop_reason.access_lost: Wer sie gestartet hat, hat den Zugriff verloren.
stop_reason.allowance_spent: Sie hat so viele Kandidaten geprüft, wie das Angebot vorsah.
stop_reason.area_not_found: Die Karte hat keine Grenze dieses Namens. Versuchen Sie den örtlichen oder amtlichen Namen.
stop_reason.cancelled: Sie wurde abgebrochen.
stop_reason.page_limit: Die Seiten der Quelle gingen weiter, ohne genug Leads zu bringen.
stop_reason.provider_error: Die Quelle ist fehlgeschlagen.
stop_reason.provider_outcome_unknown: Die Antwort des Anbieters ging verloren.
stop_reason.provider_quota: Die Quelle nimmt vorerst keine Anfragen mehr an.
stop_reason.restored: Sluice wurde aus einer Sicherung wiederhergestellt.
stop_reason.source_exhausted: Die Quelle hatte keine weiteren Ergebnisse.
stop_reason.source_limit: Sie hat das Limit der Quelle für eine Abfrage erreicht. Es kann mehr geben.
stop_reason.source_unavailable: Die Quelle war nicht mehr verfügbar.
stop_reason.target_reached: Sie hat so viele Leads gefunden wie gewünscht.

pipeline.approve: Freigeben und starten
pipeline.approve_hint: Nach Ihrer Freigabe läuft sie genau wie angezeigt und gibt Ihre Credits ohne weitere Nachfrage aus.
pipeline.approved: Jede Änderung hebt Ihre Freigabe auf, erteilt am
pipeline.broadened: "Ohne Wirkung: Das ganze Land wird durchsucht."
pipeline.decline: Ablehnen
pipeline.delete: Pipeline löschen
pipeline.delete_effect: Sie läuft nicht mehr, und eine laufende Suche wird abgebrochen. Frühere Suchen behalten ihre Leads, aber eine neue Pipeline würde sie erneut liefern und berechnen.
pipeline.empty: Noch keine Pipelines
pipeline.empty_hint: Eine Pipeline wiederholt eine Suche nach einem Zeitplan, den Sie freigeben, und liefert jeden Lead einmal.
pipeline.exclude: Ausschließen
pipeline.exclude_effect: Der Lead verschwindet dauerhaft aus der Liste und dem Export dieser Pipeline. Es wird nichts erstattet.
pipeline.exclude_question: "{{.Name}} ausschließen?"
pipeline.excluded: Ausgeschlossen
pipeline.interval_hint: Etwa 24h, ab der Freigabe gezählt. Mindestens 1h.
pipeline.new: Neue Pipeline
pipeline.new_leads: Neue Leads pro Lauf
pipeline.no_excluded_hint: Hier stehen die Leads, die Sie ausschließen.
pipeline.no_leads_hint: Ziehen Sie eine Stichprobe, um zu sehen, was sie findet.
pipeline.one: Pipeline
pipeline.per_month: Credits pro Monat, höchstens
pipeline.per_run: Credits pro Lauf, höchstens
pipeline.quoted: "Zum heutigen Tarif: bis zu {{.Number}}"
pipeline.reason: Grund
pipeline.runs: Letzte Suchen
pipeline.sample: Stichprobe ziehen
pipeline.sample_effect: "Leads höchstens: {{.Leads}}. Credits höchstens: {{.Credits}}. Eine Stichprobe gibt nichts frei, und ihre Leads werden nicht erneut geliefert."
pipeline.save: Pipeline speichern
pipeline.save_hint: Speichern startet nichts. Eine neue oder geänderte Pipeline wartet auf Ihre Freigabe.
pipeline.used: "In diesem Monat verbraucht: {{.Number}}"
pipeline.yes: Ja

pipeline_status.active: Aktiv
pipeline_status.awaiting_approval: Wartet auf Freigabe
pipeline_status.draft: Entwurf
pipeline_status.paused: Pausiert

sourcing.arguments: Argumente des Tools
sourcing.arguments_hint: Eine Map in CEL, aus search, page, offset, limit und cursor.
sourcing.available: Verfügbar
sourcing.candidates: Kandidaten pro Lead
sourcing.candidates_hint: Wenn Kandidaten Credits kosten, bestimmt dies das Angebot.
sourcing.connection: Verbindung
sourcing.enabled: Mitglieder können diese Quelle durchsuchen
sourcing.key: API-Schlüssel
sourcing.key_hint: Leer lassen, um den gespeicherten Schlüssel zu behalten. Eine neue URL verwirft ihn.
sourcing.minimum: Mindest-Credits pro Suche
sourcing.minimum_hint: Eine Suche, bei der nichts anfällt, bleibt kostenlos.
sourcing.next: Nächste Seite
sourcing.next_hint: Ein Cursor oder true bzw. false, aus result. Wenn leer, folgt auf eine volle Seite eine weitere.
sourcing.no_vendor: Kein Anbieter ist verbunden
sourcing.no_vendor_hint: Diese Quelle ist ein Tool auf dem MCP-Server eines Datenanbieters. Verbinden Sie ihn zuerst für die Organisation.
sourcing.page_size: Datensätze pro Seite
sourcing.per_candidate: Credits pro Kandidat
sourcing.per_candidate_hint: Für jeden neuen geprüften Datensatz, ob geliefert oder nicht.
sourcing.per_record: Credits pro Lead
sourcing.record: Ein Lead
sourcing.record_hint: "Eine Map in CEL, aus item. Ihre Felder: {{.Fields}}."
sourcing.records: Liste der Datensätze
sourcing.records_hint: In CEL, aus result.
sourcing.remove: Quelle löschen
sourcing.remove_effect: Schlüssel und Einstellungen werden gelöscht. Offene Suchen enden mit dem, was sie haben, und Pipelines schlagen fehl, bis die Quelle neu eingerichtet ist. Gelieferte Leads bleiben.
sourcing.remove_hint: Um sie nur vorübergehend zu stoppen, schalten Sie sie oben aus.
sourcing.save: Quelle speichern
sourcing.tariff: Tarif
sourcing.tool: Tool
sourcing.unavailable: Nicht verfügbar
sourcing.unconfigured: Nicht eingerichtet
sourcing.url: Basis-URL
sourcing.url_hint: Leer lassen für den Server des Anbieters.
materials.add: Hinzufügen
materials.agent_hint: Jeder Aufrufer bekommt nur, was mit ihm geteilt ist.
materials.create: Erstellen
materials.delete: Löschen
materials.delete_agents: Diese Agenten binden es ein. Sie laufen ohne es weiter, und vor der nächsten Veröffentlichung muss es abgewählt werden.
materials.delete_hint: Das lässt sich nicht rückgängig machen.
materials.description: Beschreibung
materials.details: Details
materials.draft_hint: Was der Agent nachschlagen und befolgen kann. Ein geänderter Inhalt erreicht ihn sofort, eine geänderte Auswahl nach der Veröffentlichung.
materials.edit: Bearbeiten
materials.other_agents:
  one: "{{.Count}} Agent, den Sie nicht sehen"
  other: "{{.Count}} Agenten, die Sie nicht sehen"
materials.source: So, wie das Modell es liest
materials.text: Text
materials.title: Wissen
materials.unseen: Gelöscht oder nicht mit Ihnen geteilt
materials.unused: Noch kein Agent
materials.used_by: Verwendet von

material_title.collection: Wissensbasen
material_title.context: Kontextdateien
material_title.project: Projekte
material_title.skill: Skills

material_new.collection: Neue Wissensbasis
material_new.context: Neue Kontextdatei
material_new.project: Neues Projekt
material_new.skill: Neuer Skill

material_lead.collection: Dokumente, die Agenten durchsuchen und in ihren Antworten zitieren.
material_lead.context: Feste Angaben, die Agenten in jedem Lauf bekommen oder bei Bedarf lesen.
material_lead.project: Unterhaltungen mit gemeinsamen Anweisungen und einem Standardagenten.
material_lead.skill: Vorgehensweisen, die ein Agent lädt, wenn eine Aufgabe sie verlangt.

material_empty.collection: Noch keine Wissensbasen
material_empty.context: Noch keine Kontextdateien
material_empty.project: Noch keine Projekte
material_empty.skill: Noch keine Skills

material_example.collection: Sammeln Sie darin ein Handbuch, Richtlinien oder Anleitungen, und binden Sie sie im Entwurf eines Agenten ein.
material_example.context: Schreiben Sie einmal auf, was mehrere Agenten wissen müssen, etwa Ihren Tonfall oder ein Glossar.
material_example.project: Ein Projekt hält die Unterhaltungen zu einem Vorhaben zusammen. Sie sehen Ihre eigenen und die mit Ihnen geteilten.
material_example.skill: Schreiben Sie die Schritte einer Aufgabe auf, etwa einer Erstattung, oder importieren Sie eine SKILL.md.

material_description.collection: Optional. Was sie abdeckt, damit das Modell weiß, wann es darin suchen soll.
material_description.context: Optional. Wird die Datei bei Bedarf gelesen, wählt das Modell danach aus.
material_description.project: "Optional. Für Menschen: Das Modell erfährt sie nicht."
material_description.skill: Wann er zu verwenden ist. Mehr weiß das Modell nicht, bevor es den Skill lädt.

material_sharing.collection: Das bestimmt, wer die Wissensbasis sieht, durchsucht und einbindet. Für alle anderen findet ein Agent darin nichts.
material_sharing.context: Das bestimmt, wer die Kontextdatei sieht und einbindet. Für alle anderen arbeitet ein Agent ohne sie.
material_sharing.project: Das bestimmt, wer das Projekt sieht, seine Anweisungen liest und darin Unterhaltungen beginnt. Die Liste jeder Person enthält nur ihre eigenen.
material_sharing.skill: Das bestimmt, wer den Skill sieht und einbindet. Für alle anderen arbeitet ein Agent ohne ihn.

material_deletion.collection: Alle ihre Dokumente werden mit ihr gelöscht.
material_deletion.context: Ab jetzt bekommt kein Lauf mehr ihren Text.
material_deletion.project: Seine Unterhaltungen bleiben im Chat und gehen ohne seine Anweisungen weiter.
material_deletion.skill: Seine Ressourcen werden mit ihm gelöscht.

skills.add_resource: Ressource hinzufügen
skills.body: Schritte
skills.body_hint: In Markdown. Das Modell liest das, sobald es den Skill gewählt hat.
skills.front_matter: Front Matter der importierten Datei
skills.import: Eine SKILL.md importieren
skills.import_hint: Name und Beschreibung kommen aus dem Front Matter, und alle können ihn verwenden. Oder schreiben Sie unten einen Skill.
skills.import_submit: Importieren
skills.no_resources: Dieser Skill hat keine Ressourcen.
skills.resource_deletion: Das Modell kann sie nicht mehr lesen, auch wenn die Schritte des Skills sie noch nennen.
skills.resource_file: Oder eine Textdatei
skills.resource_file_hint: Ohne Namen oben gilt der Name der Datei.
skills.resource_name_hint: So, wie die Schritte sie nennen, etwa references/rates.md. Sie ersetzt eine gleichnamige.
skills.resources: Ressourcen
skills.resources_hint: Nachschlagetexte und Vorlagen, die das Modell lesen kann. Sie werden nie ausgeführt.

context_files.body_hint: Eine Änderung erreicht den nächsten Lauf jedes Agenten, der die Datei einbindet.
context_files.mode: Wann das Modell sie bekommt

context_mode.inject: In jedem Lauf
context_mode.link: Bei Bedarf

context_mode_hint.inject: Alles kommt in die Anweisungen, also fassen Sie sich kurz.
context_mode_hint.link: Das Modell erfährt ihren Namen und liest sie, wenn es sie braucht.

bases.all_documents: Alle Dokumente
bases.hybrid: Wörter und Bedeutung
bases.model: Embedding-Modell
bases.model_hint: Damit sucht Sluice auch nach Bedeutung, und jedes Dokument und jede Anfrage wird dorthin gesendet. Ein Admin fügt eines unter Modelle hinzu.
bases.no_hits: Keine Treffer
bases.no_hits_hint: Versuchen Sie andere Wörter, so wie sie in den Dokumenten stünden.
bases.no_model: "Keines: nur nach Wörtern suchen"
bases.search: Suchen
bases.search_label: Suchen wie ein Agent
bases.search_placeholder: Wörter oder eine Frage

documents.add: Dokumente hinzufügen
documents.add_hint: Text, Markdown, HTML, CSV, PDF oder Word (.docx), je bis 10 MiB. Ein gescanntes PDF braucht zuerst eine Texterkennung.
documents.added: Hinzugefügt
documents.choose: Wählen Sie eine oder mehrere Dateien.
documents.count:
  one: "{{.Count}} Dokument"
  other: "{{.Count}} Dokumente"
documents.deletion: Ab jetzt findet es keine Suche mehr. Was Unterhaltungen schon zitiert haben, bleibt dort.
documents.empty: Noch keine Dokumente
documents.empty_hint: Jedes Dokument wird in Abschnitte geteilt, die eine Suche findet und zitiert.
documents.line: Zeile {{.Line}}
documents.lines: Zeilen {{.First}}–{{.Last}}
documents.not_added: "{{.Name}} wurde nicht hinzugefügt."
documents.page: Seite {{.Page}}
documents.passage: Abschnitt {{.Number}}
documents.passages:
  one: "{{.Count}} Abschnitt"
  other: "{{.Count}} Abschnitte"
documents.progress: "{{.Done}} von {{.Total}}"
documents.replace: Gleichnamige Dokumente ersetzen
documents.retry: Erneut versuchen
documents.too_many: "Nichts wurde hinzugefügt: Zusammen überschreiten diese Dateien das Limit von {{.Limit}} MiB. Fügen Sie weniger auf einmal hinzu."
documents.too_many_files: "Nichts wurde hinzugefügt: Das Formular hat mehr als {{.Limit}} Dateien und Felder. Fügen Sie weniger Dateien auf einmal hinzu."
documents.upload: Hochladen

document_format.csv: CSV
document_format.docx: Word
document_format.html: HTML
document_format.markdown: Markdown
document_format.pdf: PDF
document_format.text: Text

document_status.embedding: Wird eingebettet
document_status.failed: Fehlgeschlagen
document_status.queued: Wartet
document_status.reading: Wird gelesen
document_status.ready: Bereit

projects.begin: Unterhaltung beginnen
projects.conversations: Ihre Unterhaltungen
projects.default_agent: Standardagent
projects.default_agent_hint: Ein veröffentlichter Agent mit Modell. Eine Unterhaltung kann auch mit einem anderen beginnen.
projects.instructions_hint: Das Modell bekommt sie in jeder Unterhaltung des Projekts, nach denen des Agenten.
projects.no_agent: Keiner
projects.no_conversations: Sie haben in diesem Projekt noch keine Unterhaltungen.
projects.no_instructions: Dieses Projekt hat keine Anweisungen.
projects.other_agent: Ein Agent, den Sie nicht ausführen können

model_kind.chat: Agenten
model_kind.embedding: Embeddings

model_kind_hint.chat: Ein Sprachmodell, das die Schritte eines Agenten ausführt.
model_kind_hint.embedding: Erlaubt es, eine Wissensbasis nach Bedeutung zu durchsuchen.
