package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
)

// peer is the usual way to read a format in Go.
type peer struct {
	name string
	read func([]byte) error
}

func peerOf(path string, p peer) floor {
	return floor{name: p.name, work: func() error {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return p.read(data)
	}}
}

func csvPeer(comma rune) peer {
	return peer{"encoding/csv", func(data []byte) error {
		rows := csv.NewReader(bytes.NewReader(data))
		rows.Comma, rows.ReuseRecord = comma, true
		_, err := rows.Read() // the header
		for err == nil {
			var row []string
			if row, err = rows.Read(); err == nil {
				err = errors.Join(ignoreResult(strconv.ParseFloat(row[0], 64)), ignoreResult(strconv.ParseFloat(row[1], 64)))
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	}}
}

func readFields(data []byte) error {
	for field := range strings.FieldsSeq(string(data)) {
		if field != "v" {
			if _, err := strconv.ParseFloat(field, 64); err != nil {
				return err
			}
		}
	}
	return nil
}

func readJSON[T any](data []byte) error {
	for values := json.NewDecoder(bytes.NewReader(data)); values.More(); {
		if err := values.Decode(new(T)); err != nil {
			return err
		}
	}
	return nil
}

// after gives a peer a first step.
func after(decode func([]byte) ([]byte, error), p peer) peer {
	return peer{p.name, func(data []byte) error {
		data, err := decode(data)
		if err != nil {
			return err
		}
		return p.read(data)
	}}
}

func swap(from, to string) func([]byte) ([]byte, error) {
	return func(data []byte) ([]byte, error) { return bytes.ReplaceAll(data, []byte(from), []byte(to)), nil }
}

func compress(data []byte) ([]byte, error) {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	err := errors.Join(ignoreResult(w.Write(data)), w.Close())
	return out.Bytes(), err
}

func decompress(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
