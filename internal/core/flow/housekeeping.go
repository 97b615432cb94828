package flow

// Housekeeping is the workflow that cleans up, and restarts the workflows that were lost.
const Housekeeping = "Housekeeping"
