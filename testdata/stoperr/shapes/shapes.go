// Servers that are shut down, and what becomes of the error that says so.
package shapes

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"sync/atomic"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/klog/v2"
)

func Direct(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		log.Fatal(srv.ListenAndServe()) // want "ErrServerClosed" nofix:"no if statement"
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func TestedNext(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		err := srv.ListenAndServeTLS("cert", "key") // want "ErrServerClosed"
		if err != nil {
			klog.ErrorS(err, "Serving failed")
			os.Exit(1)
		}
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func ByHelper(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		check(srv.ListenAndServe()) // want "ErrServerClosed" nofix:"no if statement"
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ByMust(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		utilruntime.Must(srv.ListenAndServe()) // want "ErrServerClosed" nofix:"no if statement"
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func OtherSentinel(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		if err := srv.ListenAndServe(); err != nil && !errors.Is(err, net.ErrClosed) { // want "ErrServerClosed" nofix:"no if statement"
			panic(err)
		}
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func Wrapped(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		if err := listen(srv); err != nil {
			log.Fatal(err)
		}
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func listen(srv *http.Server) error {
	if err := srv.ListenAndServe(); err != nil { // want "ErrServerClosed"
		return fmt.Errorf("listening: %w", err)
	}
	return nil
}

func NotAwaited(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		<-ctx.Done()
		log.Print(srv.Shutdown(context.Background()))
	}()
	if err := srv.ListenAndServe(); err != nil { // want "ErrServerClosed" nofix:"not seen to be awaited"
		log.Fatal(err)
	}
}

func Compared(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		if err := srv.ListenAndServe(); err != http.ErrServerClosed {
			log.Fatal(err)
		}
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func Switched(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		switch err := srv.ListenAndServe(); err {
		case nil, http.ErrServerClosed:
		default:
			log.Fatal(err)
		}
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func AsksTheContext(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		if err := srv.ListenAndServe(); err != nil && ctx.Err() == nil {
			log.Fatal(err)
		}
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

var Stopping atomic.Bool

func AsksAFlag(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		if err := srv.ListenAndServe(); err != nil && !Stopping.Load() {
			log.Fatal(err)
		}
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func HelperExcuses(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		checkServing(srv.ListenAndServe())
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func checkServing(err error) {
	if !errors.Is(err, http.ErrServerClosed) {
		log.Fatal(err)
	}
}

func ExitsWell(ctx context.Context) {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	go func() {
		log.Print(srv.ListenAndServe())
		os.Exit(0)
	}()
	<-ctx.Done()
	log.Print(srv.Shutdown(context.Background()))
}

func ClosedOnlyAfterwards() {
	srv := &http.Server{Addr: "127.0.0.1:0"}
	defer srv.Close()
	log.Panic(srv.ListenAndServe())
}
