budget.month_malformed: Give a year and a month, like 2030-01.
