package watch

import (
	"errors"
	"io"
	"os"
)

// Held keeps text back while the view has the terminal. It is in a temporary file,
// because a trace of every neuron can outgrow memory.
type Held struct{ *os.File }

// Hold returns an empty Held, which must be released.
func Hold() (Held, error) {
	file, err := os.CreateTemp("", "netsim-watch")
	return Held{file}, err
}

// Release writes the text, and removes the file.
func (h Held) Release(to io.Writer) error {
	_, err := h.Seek(0, io.SeekStart)
	if err == nil {
		_, err = io.Copy(to, h.File)
	}
	return errors.Join(err, h.Close(), os.Remove(h.Name()))
}
