package demo

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

// hosts are the names that the server answers to, besides loopback. Checking them
// stops another site from reaching it through a visitor's browser. Ports are not
// compared, because a tunnel changes them.
type hosts struct {
	own     []string // of this machine, if it listens beyond loopback
	allowed []string // added by the user
}

// ParseHost returns the name or address in text, which may also have a port, or be a URL.
func ParseHost(text string) (string, error) {
	if u, err := url.Parse(text); err == nil && u.Host != "" {
		text = u.Host
	}
	name := hostName(text)
	if _, err := netip.ParseAddr(name); err != nil && !regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`).MatchString(name) {
		return "", fmt.Errorf("%q is not a host name or an IP address", text)
	}
	return name, nil
}

// hostName drops the port, and spells the rest in one way.
func hostName(hostPort string) string {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = strings.Trim(hostPort, "[]")
	}
	if address, err := netip.ParseAddr(host); err == nil {
		return address.Unmap().WithZone("").String()
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

func isLoopback(name string) bool {
	address, err := netip.ParseAddr(name)
	return name == "localhost" || err == nil && address.IsLoopback()
}

// ownNames returns the addresses and names by which others reach a listener.
func ownNames(listening netip.Addr) ([]string, error) {
	if listening.IsLoopback() {
		return nil, nil
	}
	names := []string{hostName(listening.String())}
	if listening.IsUnspecified() {
		addresses, err := net.InterfaceAddrs()
		if err != nil {
			return nil, fmt.Errorf("cannot list this machine's addresses: %w", err)
		}
		names = nil
		for _, address := range addresses {
			if subnet, ok := address.(*net.IPNet); ok && subnet.IP.IsGlobalUnicast() {
				names = append(names, hostName(subnet.IP.String()))
			}
		}
	}
	machine, err := os.Hostname()
	if err != nil {
		return nil, fmt.Errorf("cannot find this machine's name: %w", err)
	}
	machine = hostName(machine)
	short, _, _ := strings.Cut(machine, ".")
	return append(names, machine, short, short+".local"), nil
}

// check returns why a request is foreign, or nil.
func (h hosts) check(r *http.Request) error {
	if name := hostName(r.Host); !isLoopback(name) && !slices.Contains(h.own, name) && !slices.Contains(h.allowed, name) {
		return fmt.Errorf("netsim demo does not answer to the name %q; if that is this machine, start it with --allow-host and the name", name)
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return nil
	}
	// A proxy may rewrite Host, but it leaves the public name in Origin.
	if u, err := url.Parse(origin); err == nil && (strings.EqualFold(u.Host, r.Host) || slices.Contains(h.allowed, hostName(u.Host))) {
		return nil
	}
	return errors.New("netsim demo does not answer pages from other sites")
}

func (h hosts) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := h.check(r); err != nil {
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}
