// A command's user can interrupt it.
package main

import (
	"log"
	"net/http"
	"os"
)

func main() {
	log.Print(http.Get(os.Args[1]))
}
