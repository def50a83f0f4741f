package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// freeTypeCredit goes at the top of an archive. FreeType's licence asks for it in the
// documentation of any program that contains it; a copy of the licence is not enough.
const freeTypeCredit = `This software is based in part on the work of the FreeType Team, and uses it
under the FreeType License. Portions of this software are copyright © 1996-2010
The FreeType Project (www.freetype.org). All rights reserved.

The licences of all the libraries and fonts in netsim are in licenses/.
`

// copyDocuments fills an archive's folder with all but the program, which the last
// arguments name as go list takes them.
func copyDocuments(folder string, goTool func(...string) (string, error), program ...string) error {
	for _, file := range []string{"README.md", "LICENSE"} {
		if err := copyFile(filepath.Join(folder, file), filepath.Join(root, file)); err != nil {
			return err
		}
	}
	if err := copyLicenses(filepath.Join(folder, "licenses"), goTool, program); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(folder, "licenses/github.com/golang/freetype")); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.WriteFile(filepath.Join(folder, "NOTICE"), []byte(freeTypeCredit), 0o644)
}

// copyLicenses copies Go's licence, and all those in each module that is linked in.
// netsim's own module counts too, for the libraries that it embeds.
func copyLicenses(to string, goTool func(...string) (string, error), program []string) error {
	goRoot, err := goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	if err := copyFile(filepath.Join(to, "go", "LICENSE"), filepath.Join(goRoot, "LICENSE")); err != nil {
		return err
	}
	// A library's licences may lie anywhere in it; netsim's lie beside what it embeds.
	const format = `{{with .Module}}{{if .Main}}{{if $.EmbedFiles}}{{$.ImportPath}} {{$.Dir}}{{end}}{{else}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	list, err := goTool(append([]string{"list", "-deps", "-f", format}, program...)...)
	if err != nil {
		return err
	}
	folders := map[string]string{}
	for line := range strings.Lines(list) {
		path, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		folders[path] = folder
	}
	isLicense := regexp.MustCompile(`(?i)licen[cs]e|copying|notice|patents`)
	isCode := regexp.MustCompile(`testdata/|\.(go|sh|pl)$`)
	for path, folder := range folders {
		found := strings.Contains(path, "/netsim/") // netsim's own files are under its LICENSE
		err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !isLicense.MatchString(name) || isCode.MatchString(name) {
				return err
			}
			found = true
			return copyFile(filepath.Join(to, path, name), filepath.Join(folder, name))
		})
		if err != nil {
			return err
		}
		if !found {
			return fmt.Errorf("%s has no licence file", path)
		}
	}
	return nil
}
