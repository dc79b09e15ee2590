// Package libraries keeps in go.mod the libraries that the model describes, whether or not a fixture
// imports them, so that each row can be held against the real one.
package libraries

import (
	_ "github.com/avast/retry-go/v4"
	_ "github.com/cenkalti/backoff/v4"
	_ "github.com/cenkalti/backoff/v5"
	_ "github.com/hashicorp/go-multierror"
	_ "github.com/oklog/run"
	_ "github.com/pkg/errors"
	_ "github.com/rs/zerolog"
	_ "github.com/rs/zerolog/log"
	_ "github.com/sirupsen/logrus"
	_ "go.uber.org/multierr"
	_ "go.uber.org/zap"
	_ "sigs.k8s.io/controller-runtime/pkg/log/zap"
)
