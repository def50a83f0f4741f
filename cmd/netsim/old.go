package main

import "github.com/netsim/netsim/internal/report"

type summary = report.Summary
