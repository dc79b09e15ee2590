package model

import (
	"slices"
	"strings"
)

var socketRows = slices.Concat([]Row{
	row(Listens, "net", "Listen*"),
	row(Listens, "net.ListenConfig", "Listen*"),
	row(Listens, "crypto/tls", "Listen"),
	row(ReadsSocket, "net.Conn", "Read"),
	row(ReadsSocket, "net.conn", "Read"),
},
	forEach(ReadsSocket, []Symbol{"net.Listener", "net.TCPListener", "net.UnixListener"}, "Accept*"),
	forEach(ReadsSocket, []Symbol{"net.PacketConn", "net.UDPConn", "net.UnixConn"}, "Read*"),
	forEach(ClosesSocket, []Symbol{"net.Listener", "net.TCPListener", "net.UnixListener", "net.Conn", "net.PacketConn", "net.conn", "io.Closer"}, "Close"),
)

// OnlyFeedsRequests reports whether a field holds a function whose context reaches a server's requests, and not the server.
func OnlyFeedsRequests(field Symbol) bool {
	return field == HTTPServer+".BaseContext" || field == HTTPServer+".ConnContext"
}

// IsListener reports whether a value of the type is what a server accepts on.
func IsListener(t Symbol) bool { return t.Owner() == "net" && strings.HasSuffix(t.Name(), "Listener") }

// OnlyDescribes reports whether a call asks a listener for its address.
func OnlyDescribes(s Symbol) bool { return IsListener(s.Owner()) && s.Name() == "Addr" }
