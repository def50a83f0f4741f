module github.com/netsim/netsim/tools/peers

go 1.26.3

require (
	github.com/netsim/netsim v0.0.0
	gonum.org/v1/gonum v0.18.0
)

require (
	github.com/dustin/go-humanize v1.1.0 // indirect
	github.com/klauspost/cpuid/v2 v2.4.2 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace github.com/netsim/netsim => ../..
