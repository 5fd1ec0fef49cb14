package xcsf

// Allowance lets a test measure what the allowance of subsumption does.
var Allowance = &allowance
