package drain

import (
	"context"
	"net/http"
)

func Plain(ctx context.Context, server *http.Server) { _ = server.Shutdown(ctx) }

func Excused(ctx context.Context, server *http.Server) {
	_ = server.Shutdown(ctx) //shutdownlint:ignore deadctx it serves probes alone
}
