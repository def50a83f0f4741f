// This keeps the Go files that come in node_modules out of netsim's own module.
module github.com/netsim/netsim/tools/pagecheck

go 1.26.0
