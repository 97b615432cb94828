schedule.cron_malformed: Give five fields, for minute, hour, day of the month, month and day of the week, like 0 9 * * 1-5.
schedule.cron_or_interval: Give either a cron expression or an interval.
schedule.interval_malformed: Give minutes or hours with their unit, like 30m or 24h, from 1m up to a year.
schedule.no_such_date: No day has this date.
schedule.no_such_zone: There is no such zone. Give a name like Europe/Warsaw or America/New_York, with its capitals.
schedule.zone_in_expression: Give the zone as timezone, not in the expression.
