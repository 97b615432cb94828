# Written by a language model, to the glossary in api/console/text/pl.yaml.

schedule.cron_malformed: "Podaj pięć pól: minutę, godzinę, dzień miesiąca, miesiąc i dzień tygodnia, np. 0 9 * * 1-5."
schedule.cron_or_interval: Podaj wyrażenie cron albo odstęp.
schedule.interval_malformed: Podaj minuty lub godziny z jednostką, np. 30m lub 24h, od 1m do roku.
schedule.no_such_date: Nie ma dnia o takiej dacie.
schedule.no_such_zone: Nie ma takiej strefy. Podaj nazwę, np. Europe/Warsaw lub America/New_York, zachowując wielkie litery.
schedule.zone_in_expression: Podaj strefę w polu strefy czasowej, a nie w wyrażeniu.
