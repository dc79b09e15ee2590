// A helper's teardown is deferred ahead of os.Exit.
package api

import (
	"log"
	"os"
	"testing"

	"example.com/fixtures/envtestleak/bad_cross_package_exit/plane"
)

var servers *plane.Plane

func setUp() {
	servers = plane.Open() // want "ahead of an exit"
}

func TestMain(m *testing.M) {
	setUp()
	defer func() { log.Print(servers.Close()) }()
	code := m.Run()
	log.Print("exit code ", code)
	os.Exit(code)
}
