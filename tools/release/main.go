// Release builds netsim's release archives, one of the teaching page as a static site,
// and their checksums, into dist/. It needs only Go. From the root of the checkout:
//
//	go run -C tools/release . v1.0.0
//	go run -C tools/release . -targets linux/arm64 v1.0.0
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const root = "../.." // of the checkout, from this folder

func main() {
	targets := flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64,site", "a `list` of os/arch, or site")
	flag.Parse()
	if err := release(flag.Args(), strings.Split(*targets, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(args, targets []string) error {
	if len(args) != 1 || !regexp.MustCompile(`^v\d+\.\d+\.\d+(-[\w.-]+)?$`).MatchString(args[0]) {
		return errors.New("give one version, such as v1.0.0, after any flags")
	}
	version, dist := args[0], filepath.Join(root, "dist")
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return err
	}
	// Nothing is written until every target has been built.
	files, sums := map[string][]byte{}, ""
	for _, target := range targets {
		name, archive, err := build(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		line := fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name)
		fmt.Print(line)
		files[name], sums = archive, sums+line
	}
	files["netsim_"+version+"_checksums.txt"] = []byte(sums)
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dist, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// build returns the name and the bytes of one target's archive.
func build(version, target string) (string, []byte, error) {
	stage, err := os.MkdirTemp("", "netsim-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name := "netsim_" + version + "_" + strings.ReplaceAll(target, "/", "_")
	folder := filepath.Join(stage, name)
	system, arch, _ := strings.Cut(target, "/")
	switch {
	case target == "site":
		err = buildSite(folder)
	case system == "" || arch == "":
		err = errors.New("a target is os/arch, such as linux/amd64, or site")
	default:
		err = buildProgram(folder, version, goFor(system, arch))
	}
	if err != nil {
		return "", nil, err
	}
	if system == "windows" || target == "site" {
		archive, err := zipFolder(stage)
		return name + ".zip", archive, err
	}
	archive, err := tarFolder(stage)
	return name + ".tar.gz", archive, err
}

func buildProgram(folder, version string, goTool func(...string) (string, error)) error {
	if err := copyDocuments(folder, goTool, "./cmd/netsim"); err != nil {
		return err
	}
	_, err := goTool("build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w -X main.version="+version, "-o", folder+"/", "./cmd/netsim")
	return err
}

func buildSite(folder string) error {
	// The engine is in the first package, and the page's own libraries are in the second.
	if err := copyDocuments(folder, goFor("js", "wasm"), "-tags=pointio_lite", "./internal/demo/wasm", "./internal/demo"); err != nil {
		return err
	}
	_, err := goFor(runtime.GOOS, runtime.GOARCH)("run", "./tools/site", folder)
	return err
}

// goFor returns a way to run the go command for a target, in the root of the checkout.
func goFor(system, arch string) func(...string) (string, error) {
	return func(args ...string) (string, error) {
		command := exec.Command("go", args...)
		command.Dir, command.Stderr = root, os.Stderr
		command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch, "GOAMD64=v1", "GOARM64=v8.0")
		output, err := command.Output()
		return strings.TrimSpace(string(output)), err
	}
}

func copyFile(to, from string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o644)
}
