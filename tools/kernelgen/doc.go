// Package kernelgen generates netsim's vector kernels. Run "go generate" in
// this folder after changing one; CI fails if the committed assembly is stale.
package kernelgen

//go:generate go run ./distance -pkg kernel -out ../../internal/kernel/generated_amd64.s -stubs ../../internal/kernel/generated_amd64.go
//go:generate go run ./limiter -pkg limiter -out ../../neuron/internal/limiter/generated_amd64.s -stubs ../../neuron/internal/limiter/generated_amd64.go
//go:generate go run ./dense -pkg kernel -out ../../internal/kernel/generated_dense_amd64.s -stubs ../../internal/kernel/generated_dense_amd64.go
