package opt_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

// vectorOperations each make %y of %x and %k, which have the type that comes first.
var vectorOperations = []struct{ name, t, code string }{
	{"add", "<4 x i32>", "%y = add T %x, %k"},
	{"mul.i8", "<16 x i8>", "%y = mul T %x, %k"},
	{"mul.i16", "<8 x i16>", "%y = mul T %x, %k"},
	{"mul.i32", "<4 x i32>", "%y = mul T %x, %k"},
	{"mul.i64", "<2 x i64>", "%y = mul T %x, %k"},
	{"lshr.i8", "<16 x i8>", "%y = lshr T %x, splat (i8 3)"},
	{"lshr.i32", "<4 x i32>", "%y = lshr T %x, splat (i32 3)"},
	{"ashr.i64", "<2 x i64>", "%y = ashr T %x, splat (i64 3)"},
	{"smin.i32", "<4 x i32>", "%y = call T @llvm.smin(T %x, T %k)"},
	{"smin.i64", "<2 x i64>", "%y = call T @llvm.smin(T %x, T %k)"},
	{"icmp.slt", "<4 x i32>", "%c = icmp slt T %x, %k\n%y = sext <4 x i1> %c to T"},
	{"icmp.ult", "<4 x i32>", "%c = icmp ult T %x, %k\n%y = sext <4 x i1> %c to T"},
	{"icmp+select", "<4 x i32>", "%c = icmp slt T %x, zeroinitializer\n%y = select <4 x i1> %c, T %x, T %k"},
	{"ctpop.i32", "<4 x i32>", "%y = call T @llvm.ctpop(T %x)"},
	{"zip", "<4 x i32>", "%y = shufflevector T %x, T %k, <4 x i32> <i32 0, i32 4, i32 1, i32 5>"},
	{"shuffle", "<4 x i32>", "%y = shufflevector T %x, T %k, <4 x i32> <i32 0, i32 3, i32 6, i32 1>"},
	{"fdiv", "<4 x float>", "%y = fdiv T %x, %k"},
	{"minimum", "<4 x float>", "%y = call T @llvm.minimum(T %x, T %k)"},
	{"minnum", "<4 x float>", "%y = call T @llvm.minnum(T %x, T %k)"},
	{"fptosi", "<4 x float>", "%i = call <4 x i32> @llvm.fptosi.sat(T %x)\n%y = bitcast <4 x i32> %i to T"},
	{"fptoui", "<4 x float>", "%i = call <4 x i32> @llvm.fptoui.sat(T %x)\n%y = bitcast <4 x i32> %i to T"},
	{"uitofp", "<4 x i32>", "%f = uitofp T %x to <4 x float>\n%y = bitcast <4 x float> %f to T"},
}

// BenchmarkVectorOperations measures what vectorcost.go estimates: the time of each operation in vector additions,
// when it need not wait for its operands.
func BenchmarkVectorOperations(b *testing.B) {
	for _, engine := range []engines.Engine{engines.Node, engines.Wazero} {
		var addition time.Duration
		for _, op := range vectorOperations {
			b.Run(string(engine)+"/"+op.name, func(b *testing.B) {
				result, err := irwasm.Compile(b.Context(), irwasm.Options{Level: irwasm.O1, NoEntry: true, ExportAll: true},
					irwasm.Bytes("op.ll", []byte(repeated(op.t, op.code))))
				best := time.Hour
				for err == nil && b.Loop() {
					var run engines.Result
					run, err = engine.Test(result.Output, 0)
					best = min(best, run.Time)
				}
				if err != nil {
					b.Fatal(err)
				}
				if addition == 0 {
					addition = best
				}
				b.ReportMetric(float64(best)/float64(addition), "additions")
			})
		}
	}
}

// repeated returns a test that applies the code again and again to each of eight vectors.
func repeated(t, code string) string {
	var starts, phis, steps, stores strings.Builder
	for i := range 8 {
		own := strings.NewReplacer("%k", "%k", "%", "%v"+strconv.Itoa(i))
		starts.WriteString(own.Replace("%first = load volatile T, ptr @data\n"))
		phis.WriteString(own.Replace("%x = phi T [%first, ENTRY], [%y, LOOP]\n"))
		steps.WriteString(own.Replace(code + "\n"))
		stores.WriteString(own.Replace("store volatile T %y, ptr @data\n"))
	}
	return strings.NewReplacer("ENTRY", "%entry", "LOOP", "%loop", "T", t).Replace(`
@data = global <4 x float> splat (float 1.0)
define i32 @test() "target-features"="+simd128" {
entry:
%k = load volatile T, ptr @data
` + starts.String() + `br label %loop
loop:
%n = phi i32 [0, %entry], [%next, %loop]
` + phis.String() + steps.String() + `%next = add i32 %n, 1
%more = icmp ult i32 %next, 100000
br i1 %more, label %loop, label %done
done:
` + stores.String() + "ret i32 0\n}\n")
}
