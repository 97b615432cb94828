package flow

// Wake is the signal of the workflows that have no named signals.
const Wake Signal = "wake"
