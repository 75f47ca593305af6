package meter

// A check burns a unit of fuel, and once there is none, calls the tick and fills up. There is one at the
// top of each loop, and wherever else a path would run too long without. So between two ticks the program
// runs at most some hundred megabytes of code, and as a rule well under a millisecond.
//
// A flag that a timer sets would be cheaper to test, but a collection stops the timer first.

import "github.com/irwasm/irwasm/wasmgen/wasm"

const (
	// fullTank makes the tick, some 50 ns, a small part even of the tightest loop.
	fullTank = 1 << 14
	// maxRun is the most bytes of code between two checks.
	maxRun = 4096
	// callRun is what a call counts for: the callee may run that much without a check of its own,
	// but makes no call. Most small functions, and the quick paths of many others, have no check.
	callRun = 256
	// A function over largeFunction bytes may have a large frame. It burns a unit for each callRun
	// of its bytes, so that the host sees the engine's stack before that has grown by much.
	largeFunction = 1024
	// bulkShift gives a unit for each 1,024 bytes or elements that one instruction copies or fills.
	bulkShift = 10

	noType = int64(wasm.EmptyBlock) - 0x80 // as a signed LEB
)

func (c *coder) enterFunction(size int) {
	if c.run = maxRun - callRun; size > largeFunction && !c.Unchecked {
		c.emit(wasm.GlobalGet, c.fuel)
		c.emitConst(size / callRun)
		c.check()
	}
}

func (c *coder) checkBefore(op wasm.Opcode) {
	if c.Unchecked {
		return
	}
	calls := 0
	switch op {
	case wasm.Call, wasm.CallIndirect, wasm.ReturnCall, wasm.ReturnCallIndirect:
		calls = callRun
	case wasm.MemoryCopy, wasm.MemoryFill, wasm.MemoryInit, wasm.TableCopy, wasm.TableFill, wasm.TableInit,
		wasm.TableGrow:
		length := c.fuel + 1
		c.emit(wasm.GlobalSet, length)
		c.emit(wasm.GlobalGet, length)
		c.emit(wasm.GlobalGet, c.fuel)
		c.emit(wasm.GlobalGet, length)
		c.emitConst(bulkShift)
		c.emit(wasm.I32ShrU)
		run := c.run
		c.check()
		c.run = run // a short one burns nothing
	case wasm.TryTable: // wazero copies its whole stack here
		c.emit(wasm.Call, c.tick)
	}
	if c.run+calls >= maxRun {
		c.oneUnit()
		c.check()
	}
	c.run += calls
}

// oneUnit pushes the operands of burn.
func (c *coder) oneUnit() {
	c.emit(wasm.GlobalGet, c.fuel)
	c.emitConst(1)
}

// burn takes the fuel and an amount from the stack, and leaves whether the fuel has run out.
func (c *coder) burn() {
	c.emit(wasm.I32Sub)
	c.emit(wasm.GlobalSet, c.fuel)
	c.emit(wasm.GlobalGet, c.fuel)
	c.emitConst(0)
	c.emit(wasm.I32LtS)
	c.run = 0
}

func (c *coder) refill() {
	c.emit(wasm.Call, c.tick)
	c.emitConst(fullTank)
	c.emit(wasm.GlobalSet, c.fuel)
}

// check takes the operands of burn.
func (c *coder) check() {
	c.burn()
	c.emitScope(wasm.If, noType)
	c.refill()
	c.emit(wasm.End)
}

// openLoop keeps the call out of the loop, where it would cost wazero the registers of the loop's values:
//
//	block $done
//	  loop $resume
//	    block $empty
//	      loop
//	        burn, br_if $empty
//	        ...
//	      end, br $done
//	    end, refill, br $resume
//	  end, unreachable
//	end
func (c *coder) openLoop(s *scope, blockType int64) {
	if s.wrapped = !c.Unchecked && blockType < 0; s.wrapped { // otherwise it may have parameters
		c.emitScope(wasm.Block, blockType)
		c.emitScope(wasm.Loop, noType)
		c.emitScope(wasm.Block, noType)
		s.depth += 3
	}
	if c.emitScope(wasm.Loop, blockType); c.Unchecked {
		return
	}
	if c.oneUnit(); s.wrapped {
		c.burn()
		c.emit(wasm.BrIf, 1)
	} else {
		c.check()
	}
}

// closeLoop follows the end of a wrapped loop.
func (c *coder) closeLoop() {
	c.emit(wasm.Br, 2)
	c.emit(wasm.End)
	c.refill()
	c.emit(wasm.Br, 0)
	c.emit(wasm.End)
	c.emit(wasm.Unreachable)
	c.emit(wasm.End)
}
