package meaning

import (
	"context"
	"log/slog"

	"github.com/rs/zerolog"
	"github.com/sirupsen/logrus"
	"go.uber.org/zap"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Diary is a logger by the type of its method, and RetryLog is none.
type (
	Diary interface {
		Write(format string, args ...any)
	}
	RetryLog interface {
		Error(object client.Object, cause error)
	}
	Teller  interface{ Tell(err error) }
	printer struct{}
)

func (printer) Tell(err error) { slog.Error("failed", "err", err) }

var pending []error

func logError(err error) { pending = append(pending, err) }

func (r *Reconciler) ByType(ctx context.Context, diary Diary) error {
	if err := r.Delete(ctx, secret("key")); err != nil { // want "is lost"
		diary.Write("%v", err)
	}
	return nil
}

func (r *Reconciler) ByBody(ctx context.Context, teller Teller) error {
	if err := r.Delete(ctx, secret("key")); err != nil { // want "is lost"
		teller.Tell(err)
	}
	return nil
}

func (r *Reconciler) NamedLikeALogger(ctx context.Context, log RetryLog) error {
	if err := r.Delete(ctx, secret("key")); err != nil {
		log.Error(secret("key"), err)
	}
	return nil
}

func (r *Reconciler) NamedLikeALogLine(ctx context.Context, _ Diary) error {
	if err := r.Delete(ctx, secret("key")); err != nil {
		logError(err)
	}
	return nil
}

func (r *Reconciler) Zerolog(ctx context.Context, log zerolog.Logger) error {
	if err := r.Delete(ctx, secret("key")); err != nil { // want "is lost"
		log.Error().Err(err).Msg("it remains")
	}
	return nil
}

func (r *Reconciler) ZerologFatal(ctx context.Context, log zerolog.Logger) error {
	if err := r.Delete(ctx, secret("key")); err != nil {
		log.Fatal().Err(err).Msg("it remains")
	}
	return nil
}

func (r *Reconciler) ZerologPanic(ctx context.Context, log zerolog.Logger) error {
	if err := r.Delete(ctx, secret("key")); err != nil {
		log.Panic().Err(err).Send()
	}
	return nil
}

func (r *Reconciler) Logrus(ctx context.Context, log logrus.FieldLogger) error {
	if err := r.Delete(ctx, secret("key")); err != nil { // want "is lost"
		log.WithError(err).Warn("it remains")
	}
	return nil
}

func (r *Reconciler) LogrusFatal(ctx context.Context, log logrus.FieldLogger) error {
	if err := r.Delete(ctx, secret("key")); err != nil {
		log.Fatalf("it remains: %v", err)
	}
	return nil
}

func (r *Reconciler) LogrusPanic(ctx context.Context, log logrus.StdLogger) error {
	if err := r.Delete(ctx, secret("key")); err != nil {
		log.Panic(err)
	}
	return nil
}

func (r *Reconciler) Zap(ctx context.Context, log *zap.Logger) error {
	if err := r.Delete(ctx, secret("key")); err != nil { // want "is lost"
		log.Error("it remains", zap.Error(err))
	}
	return nil
}

func (r *Reconciler) ZapFatal(ctx context.Context, log *zap.SugaredLogger) error {
	if err := r.Delete(ctx, secret("key")); err != nil {
		log.Fatalw("it remains", "err", err)
	}
	return nil
}

func (r *Reconciler) OsExit(ctx context.Context, _ Diary) error {
	if err := r.Delete(ctx, secret("key")); err != nil {
		klog.ErrorS(err, "it remains")
		klog.OsExit(1)
	}
	return nil
}

func (r *Reconciler) ExitInAHelper(ctx context.Context, log zerolog.Logger) error {
	if err := r.Delete(ctx, secret("key")); err != nil {
		die(log, err)
	}
	return nil
}

func die(log zerolog.Logger, err error) { log.Fatal().Err(err).Send() }

func (r *Reconciler) Must(ctx context.Context) { utilruntime.Must(r.Delete(ctx, secret("key"))) }

func must(err error) { utilruntime.Must(err) }

func (r *Reconciler) MustInAHelper(ctx context.Context) { must(r.Delete(ctx, secret("key"))) }

func giveUp(log logrus.FieldLogger, err error) { log.Panic(err) }

func (r *Reconciler) PanicInAHelper(ctx context.Context, log logrus.FieldLogger) {
	if err := r.Delete(ctx, secret("key")); err != nil {
		giveUp(log, err)
	}
}
