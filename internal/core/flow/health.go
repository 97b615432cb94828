package flow

// HealthSweep is the workflow that checks every connection, on a schedule.
const HealthSweep = "HealthSweep"
