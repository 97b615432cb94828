# Written by a language model, to the glossary in api/console/text/de.yaml.

schedule.cron_malformed: Geben Sie fünf Felder an, für Minute, Stunde, Tag des Monats, Monat und Wochentag, etwa 0 9 * * 1-5.
schedule.cron_or_interval: Geben Sie entweder einen Cron-Ausdruck oder einen Abstand an.
schedule.interval_malformed: Geben Sie Minuten oder Stunden mit Einheit an, etwa 30m oder 24h, von 1m bis zu einem Jahr.
schedule.no_such_date: Dieses Datum gibt es nicht.
schedule.no_such_zone: Diese Zone gibt es nicht. Geben Sie einen Namen wie Europe/Berlin oder America/New_York an, mit Großbuchstaben.
schedule.zone_in_expression: Geben Sie die Zone im Feld Zeitzone an, nicht im Ausdruck.
