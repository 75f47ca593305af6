package e2e

import (
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/irwasm/irwasm"
)

const everyEngineFeature = api.CoreFeaturesV2 | experimental.CoreFeaturesTailCall |
	experimental.CoreFeaturesExceptionHandling

// featureProgram has a use for each feature that the compiler can do without. Its result is 42.
const featureProgram = `target triple = "wasm32-unknown-unknown"
@number = global i32 -2
@real = global double 7.5
@bytes = global [200 x i8] zeroinitializer
@lanes = global <4 x i32> <i32 1, i32 2, i32 3, i32 4>
@callee = global ptr @double

define internal {i32, i32} @pair(i32 %x) noinline {
  %y = mul i32 %x, %x
  %a = insertvalue {i32, i32} poison, i32 %x, 0
  %b = insertvalue {i32, i32} %a, i32 %y, 1
  ret {i32, i32} %b
}

define internal <4 x i32> @double(<4 x i32> %v) "target-features"="+simd128" {
  %r = add <4 x i32> %v, %v
  ret <4 x i32> %r
}

define i32 @test() {
  %n = load volatile i32, ptr @number
  %pair = call {i32, i32} @pair(i32 %n)
  %same = extractvalue {i32, i32} %pair, 0
  %four = extractvalue {i32, i32} %pair, 1
  %byte = trunc i32 %same to i8
  %minus2 = sext i8 %byte to i32
  %x = load volatile double, ptr @real
  %seven = call i32 @llvm.fptosi.sat.i32.f64(double %x)
  call void @llvm.memset.p0.i32(ptr @bytes, i8 13, i32 %seven, i1 true)
  %filled = load volatile i8, ptr @bytes
  %thirteen = zext i8 %filled to i32
  %v = load volatile <4 x i32>, ptr @lanes
  %f = load volatile ptr, ptr @callee
  %w = call <4 x i32> %f(<4 x i32> %v)
  %twenty = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %w)
  %s1 = add i32 %four, %minus2
  %s2 = add i32 %s1, %seven
  %s3 = add i32 %s2, %thirteen
  %s4 = add i32 %s3, %twenty
  ret i32 %s4
}
`

func interpreterWith(features api.CoreFeatures) wazero.RuntimeConfig {
	return wazero.NewRuntimeConfigInterpreter().WithCoreFeatures(features)
}

func TestFeaturesTurnOff(t *testing.T) {
	const bulk = api.CoreFeatureBulkMemoryOperations | api.CoreFeatureReferenceTypes // wazero has both or neither
	withAll := compileTest(t, featureProgram, irwasm.O2, "")
	for list, lacking := range map[string]api.CoreFeatures{
		"-sign-ext":                     api.CoreFeatureSignExtensionOps,
		"-nontrapping-fptoint":          api.CoreFeatureNonTrappingFloatToIntConversion,
		"-multivalue":                   api.CoreFeatureMultiValue,
		"-simd128":                      api.CoreFeatureSIMD,
		"-bulk-memory,-reference-types": bulk,
		"mvp":                           everyEngineFeature,
		"mvp,+simd128":                  everyEngineFeature &^ api.CoreFeatureSIMD,
	} {
		config := interpreterWith(everyEngineFeature &^ lacking)
		if _, err := interpretTest(t, config, withAll); err == nil {
			t.Errorf("the program has no use for what %s turns off", list)
		}
		for _, level := range []irwasm.Level{irwasm.O0, irwasm.O2, irwasm.Os} {
			if got, err := interpretTest(t, config, compileTest(t, featureProgram, level, list)); got != 42 ||
				err != nil {
				t.Errorf("with %s at %v: got %d, %v", list, level, got, err)
			}
		}
	}
}

// The built-in library is compiled once, for every choice of features.
func TestLibraryNeedsNoFeature(t *testing.T) {
	const source = `target triple = "wasm32-unknown-unknown"
		@format = constant [6 x i8] c"%d %g\00"
		declare ptr @malloc(i32)
		declare i32 @snprintf(ptr, i32, ptr, ...)
		define i32 @test() {
			%p = call ptr @malloc(i32 100)
			%n = call i32 (ptr, i32, ptr, ...) @snprintf(ptr %p, i32 100, ptr @format, i32 -12, double 2.5)
			ret i32 %n
		}`
	if got, err := interpretTest(t, interpreterWith(0), compileTest(t, source, irwasm.O0, "mvp")); got !=
		int32(len("-12 2.5")) || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestNeededFeatureIsOff(t *testing.T) {
	for feature, second := range map[string]string{
		"simd128":   "%r = call i32 @llvm.wasm.bitmask.v4i32(<4 x i32> zeroinitializer)\nret i32 %r",
		"tail-call": "%r = musttail call i32 @g()\nret i32 %r",
	} {
		source := "define i32 @f() {\n" + second + "\n}\ndeclare i32 @g()\n"
		compile := func(list string) error {
			_, err := irwasm.CompileObject(t.Context(), irwasm.Options{Features: list},
				irwasm.Bytes("test.ll", []byte(source)))
			return err
		}
		if err := compile("+" + feature); err != nil {
			t.Errorf("with %s: %v", feature, err)
		}
		if err := compile("-" + feature); err == nil || !strings.HasPrefix(err.Error(), "test.ll:2:") ||
			!strings.Contains(err.Error(), feature) {
			t.Errorf("without %s: got the error %v", feature, err)
		}
	}
}
