package engine_test

import (
	"errors"
	"runtime"
	"strconv"
	"testing"

	"bloomlab/engine"
)

func expectKind[F engine.Filter](t *testing.T, kind string, construct func(engine.Spec) (F, error)) {
	t.Helper()
	if f, err := construct(engine.Spec{N: 50}); err != nil || f.Design().Kind != kind {
		t.Errorf("the constructor of %s made a %T (%v)", kind, f, err)
	}
}

func TestConstructorsMakeTheirKinds(t *testing.T) {
	expectKind(t, "partitioned", engine.NewPartitioned)
	expectKind(t, "scalable", engine.NewScalable)
	expectKind(t, "fuse", engine.NewFuse)
	expectKind(t, "window", engine.NewWindow)
	expectKind(t, "countmin", engine.NewCountMin)
}

func TestAFuseTakesOnlyTheKeysThatItHasRoomToBuildFrom(t *testing.T) {
	const limit, digestBytes = 1 << 20, 8
	f, err := engine.NewFuse(engine.Spec{})
	f.Limit(limit)
	keys := uint64(0)
	for ; err == nil && keys < limit; keys++ {
		err = engine.Insert(f, strconv.FormatUint(keys, 10))
	}
	if !errors.Is(err, engine.ErrMemory) || keys < limit/100 {
		t.Fatalf("it stopped after %d keys, with %v", keys, err)
	}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err = f.Finish()
	runtime.ReadMemStats(&after)
	if used := digestBytes*keys + after.TotalAlloc - before.TotalAlloc; err != nil || used > limit {
		t.Errorf("building from %d keys took %d bytes, and the limit is %d (%v)", keys, used, limit, err)
	}
}
