package goroutines

import (
	"errors"
	"log/slog"
	"net"
)

type Relay struct {
	listener net.Listener
	packets  *net.UDPConn
}

func (r *Relay) Open() (err error) {
	if r.listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		return err
	}
	if r.packets, err = net.ListenUDP("udp", nil); err != nil {
		return err
	}
	go func() {
		for { // want "once its socket is closed"
			conn, err := r.listener.Accept()
			if err != nil {
				continue
			}
			conn.Close()
		}
	}()
	go func() {
		for { // want "once its socket is closed"
			if err := echo(r.packets); err != nil {
				slog.Error("no echo", "err", err)
			}
		}
	}()
	go func() {
		for {
			if _, err := r.listener.Accept(); errors.Is(err, net.ErrClosed) {
				return
			}
		}
	}()
	return nil
}

func echo(conn *net.UDPConn) error {
	_, err := conn.Read(make([]byte, 1))
	return err
}

func (r *Relay) Close() error { return errors.Join(r.listener.Close(), r.packets.Close()) }

func NeverClosedInTime() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	for {
		if conn, err := listener.Accept(); err == nil {
			conn.Read(nil)
			conn.Close()
		}
	}
}

func Reconnects() {
	for {
		if conn, err := net.Dial("tcp", "127.0.0.1:1"); err == nil {
			conn.Read(nil)
			conn.Close()
		}
	}
}
