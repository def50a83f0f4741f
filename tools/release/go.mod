module github.com/netsim/netsim/tools/release

go 1.26.0
